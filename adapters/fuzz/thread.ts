import { Worker } from 'node:worker_threads'
import type { Answer, Player, Recipe, Task } from './messages.js'

/** Histories make much short-lived garbage, which a thread's default young generation collects too often. */
const YOUNG_GENERATION_MB = 96

function startWorker(workerData: Recipe): Worker {
  const options = {
    workerData,
    stdout: true,
    resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB },
  }
  if (!import.meta.url.endsWith('.ts')) return new Worker(new URL('worker.js', import.meta.url), options)
  // In a checkout: threads do not inherit the loader that runs the sources.
  const loader = JSON.stringify(import.meta.resolve('tsx/esm/api'))
  const entry = JSON.stringify(new URL('worker.ts', import.meta.url))
  return new Worker(`import(${loader}).then(({ register }) => (register(), import(${entry})))`, {
    ...options,
    eval: true,
    execArgv: [],
  })
}

/** A worker that answers in the order it was asked. Once it has ended, every answer is the cause. */
export class Thread implements Player {
  readonly started: Promise<Answer>
  private readonly worker: Worker
  private readonly waiting: ((answer: Answer) => void)[] = []
  private ending: Answer | undefined

  /** `print` is given what users' modules write to standard output. */
  constructor(recipe: Recipe, print: (text: string) => void) {
    this.worker = startWorker(recipe)
    this.started = new Promise((resolve) => this.waiting.push(resolve))
    this.worker.stdout.setEncoding('utf8').on('data', print)
    this.worker.on('message', (answer: Answer) => this.waiting.shift()?.(answer))
    this.worker.on('error', (error) => this.end(error))
    this.worker.on('exit', (status) => this.end(new Error(`a worker thread exited with status ${status}`)))
  }

  ask(task: Task): Promise<Answer> {
    if (this.ending) return Promise.resolve(this.ending)
    this.worker.postMessage(task)
    return new Promise((resolve) => this.waiting.push(resolve))
  }

  async stop(): Promise<void> {
    await this.worker.terminate()
  }

  private end(error: Error): void {
    this.ending ??= { type: 'threw', error }
    for (const resolve of this.waiting.splice(0)) resolve(this.ending)
  }
}
