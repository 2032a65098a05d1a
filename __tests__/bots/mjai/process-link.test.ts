import { ProcessLink } from '../../../bots/mjai/node/process-link';

test("a program's standard error is traced by lines, however it is written", async () => {
  const script = `process.stderr.write('one\\n\\ntw');
    setTimeout(() => process.stderr.write('o\\n\\nend'), 50);`;
  const lines = [];
  const command = { argv: [process.execPath, '-e', script], cwd: '.' };
  const link = new ProcessLink(command, (_, line) => lines.push(line));
  await expect(link.receive(30)).rejects.toThrow('exited with code 0');
  expect(lines).toEqual(['one', '', 'two', '', 'end']);
});
