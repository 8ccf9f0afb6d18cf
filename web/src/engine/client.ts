// The engine in a worker, which is thrown away to stop it.

import { forThePage } from "../advice";
import type { Commands } from "../protocol";
import type { Reply } from "./worker";

/** How long unwanted work may go on before that costs more than a new worker. */
const GRACE_MS = 400;

const workerUrl = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

/** A newer request has made this one pointless. */
export class Superseded extends Error {}

/** The user has ended the work. */
export class Stopped extends Error {
  constructor() {
    super("Stopped.");
  }
}

interface Job {
  request: string;
  resolve: (answer: string) => void;
  reject: (reason: Error) => void;
}

export class Engine {
  private worker?: Worker;
  /** The first is running. */
  private jobs: Job[] = [];
  private deadline?: number;

  constructor(
    private readonly module: WebAssembly.Module,
    private readonly onActivity: () => void,
  ) {}

  get isBusy(): boolean {
    return this.jobs.length > 0;
  }

  async call<C extends keyof Commands>(command: C, args: Commands[C][0]): Promise<Commands[C][1]> {
    const answer = await new Promise<string>((resolve, reject) => {
      // JSON writes half a surrogate pair as an escape that is no character.
      const request = JSON.stringify({ command, ...args }, (_, value: unknown) =>
        typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\uFFFD") : value,
      );
      if (this.jobs.push({ request, resolve, reject }) === 1) this.start();
    });
    return JSON.parse(answer, (key, value: unknown) => forThePage(command, key, value)) as Commands[C][1];
  }

  /** Ends all work at once. */
  stop(): void {
    if (!this.isBusy) return;
    this.jobs.forEach((job) => job.reject(new Stopped()));
    this.jobs.splice(1);
    this.finish({ failure: "Stopped." });
  }

  /** Gives up on every request so far. */
  supersede(): void {
    this.jobs.forEach((job) => job.reject(new Superseded()));
    this.jobs.splice(1);
    if (this.isBusy) this.deadline ??= setTimeout(() => this.finish({ failure: "Superseded." }), GRACE_MS);
  }

  private start(): void {
    const job = this.jobs[0];
    if (job) (this.worker ??= this.spawn()).postMessage(job.request);
    this.onActivity();
  }

  private spawn(): Worker {
    const worker = new Worker(workerUrl);
    const crash = (cause: string) => ({
      failure: `The engine crashed, and your text is kept. It may have run out of memory. ${cause}`,
    });
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (worker === this.worker) this.finish("failure" in data ? crash(data.failure) : data);
    };
    worker.onerror = (event) => {
      if (worker === this.worker) this.finish(crash(event.message));
    };
    worker.postMessage(this.module);
    return worker;
  }

  private finish(reply: Reply): void {
    clearTimeout(this.deadline);
    this.deadline = undefined;
    const job = this.jobs.shift();
    if ("answer" in reply) {
      job?.resolve(reply.answer);
    } else {
      this.worker?.terminate();
      this.worker = undefined;
      job?.reject(new Error(reply.failure));
    }
    this.start();
  }
}
