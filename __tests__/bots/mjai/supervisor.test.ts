import { LinkError, LinkSupervisor } from '../../../bots/mjai/link';
import { InputError } from '../../../game/errors';

afterEach(() => jest.restoreAllMocks());

function supervise(options = {}) {
  const close = jest.fn();
  const open = jest.fn(() => ({ link: { close, stderrTail: () => 'oops' } }));
  const formatStderr = (tail) => ` [${tail}]`;
  const supervisor = new LinkSupervisor({ open, formatStderr, ...options });
  const run = (error) =>
    supervisor.run(async () => (error ? Promise.reject(error) : 'ok')).catch((e) => e.message);
  return { run, open, close };
}

test('only a broken link is closed and reopened', async () => {
  const { run, open, close } = supervise();
  expect([await run(new InputError('illegal')), await run()]).toEqual(['illegal [oops]', 'ok']);
  expect(close).not.toHaveBeenCalled();
  expect([await run(new LinkError('gone')), await run()]).toEqual(['gone [oops]', 'ok']);
  expect([open.mock.calls, close.mock.calls]).toEqual([[[false], [true]], [['force']]]);
});

test('three failures in a row suspend restarts until the cooldown has passed', async () => {
  const clock = jest.spyOn(performance, 'now').mockReturnValue(0);
  const { run, open } = supervise({ cooldownMs: 1000 });
  const gone = new LinkError('gone');
  for (const error of [gone, gone, null, gone, gone, gone]) await run(error);
  expect(open).toHaveBeenCalledTimes(5);
  clock.mockReturnValue(999);
  expect(await run()).toBe('the program keeps failing, so it was not asked; last time: gone');
  clock.mockReturnValue(1000);
  expect(await run()).toBe('ok');
});
