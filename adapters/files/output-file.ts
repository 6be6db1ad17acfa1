import { closeSync, openSync, statSync, writeFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { causeOf } from './file-error.js'

const FLUSH_LENGTH = 2 ** 20

function isSameFile(left: string, right: string): boolean {
  const [first, second] = [left, right].map((path) => statSync(path, { throwIfNoEntry: false }))
  return first !== undefined && first.isFile() && first.ino === second?.ino && first.dev === second.dev
}

/** A file that is written in pieces. Its errors name it, and it never replaces an input. */
export class OutputFile {
  private readonly descriptor: number
  private pending = ''

  constructor(
    private readonly file: string,
    workingFolder: string,
    inputs: Iterable<string>,
  ) {
    const path = resolve(workingFolder, file)
    this.descriptor = this.naming(() => {
      // `--trace *.yaml` is an easy slip, and would cost the first scenario.
      if (
        /\.ya?ml$/i.test(path) ||
        [...inputs].some((input) => isSameFile(path, resolve(workingFolder, input)))
      ) {
        throw new Error('it is an input or another output, or is named like an input')
      }
      return openSync(path, 'w')
    })
  }

  write(text: string): void {
    this.pending += text
    if (this.pending.length >= FLUSH_LENGTH) this.flush()
  }

  close(): void {
    try {
      this.flush()
    } finally {
      closeSync(this.descriptor)
    }
  }

  private flush(): void {
    const text = this.pending
    this.pending = ''
    this.naming(() => writeFileSync(this.descriptor, text))
  }

  private naming<A>(action: () => A): A {
    try {
      return action()
    } catch (cause) {
      throw new Error(`cannot write ${this.file}: ${causeOf(cause)}`, { cause })
    }
  }
}
