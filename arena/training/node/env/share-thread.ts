// A `Share` on a thread of its own. This file is that thread's entry point too.
import { Worker, parentPort, workerData } from 'node:worker_threads';
import { InputError } from '../../../../game/errors';
import { sendOutputToStandardError } from '../../../seat/node/console';
import { located } from '../../../seat/node/source-line';
import { Share } from './share';

/** What a share can be asked, wherever it is. */
export type AnyShare = Pick<Share, keyof Share>;

type Call = { readonly method: keyof Share; readonly given: unknown[] };
type Reply = { readonly value: unknown } | { readonly error: string };

/** One call at a time. Arrays in shared memory reach the thread without a copy. */
export class ShareThread implements AnyShare {
  private readonly worker = new Worker(__filename, { workerData: __filename });
  private onReply: ((reply: Reply) => void) | null = null;
  private death: string | null = null;

  readonly open = this.remote('open');
  readonly reset = this.remote('reset');
  readonly check = this.remote('check');
  readonly step = this.remote('step');

  constructor() {
    const die = (cause: string): void => this.onReply?.({ error: (this.death ??= cause) });
    this.worker
      .on('message', (reply: Reply) => this.onReply?.(reply))
      .on('error', (error) => die(`an error was not caught: ${located(error)}`))
      .on('exit', () => die('a bot ended its thread, or its promise never settled'));
  }

  async close(): Promise<void> {
    if (!this.death) await this.remote('close')();
    await this.worker.terminate();
  }

  private remote<Method extends keyof Share>(method: Method): Share[Method] {
    return ((...given: unknown[]) =>
      new Promise((resolve, reject) => {
        this.onReply = (reply) =>
          'error' in reply ? reject(new InputError(reply.error)) : resolve(reply.value);
        if (this.death) this.onReply({ error: this.death });
        else this.worker.postMessage({ method, given } satisfies Call);
      })) as Share[Method];
  }
}

if (workerData === __filename) {
  const port = parentPort!;
  const share = new Share();
  sendOutputToStandardError();
  port.on('message', ({ method, given }: Call) => {
    // Without the port, a promise that nothing can settle ends the thread instead of hanging it.
    port.unref();
    const reply = (message: Reply): void => {
      port.ref();
      port.postMessage(message);
    };
    (Reflect.apply(share[method], share, given) as Promise<unknown>).then(
      (value) => reply({ value }),
      (error) => reply({ error: located(error) }),
    );
  });
}
