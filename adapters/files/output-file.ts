import { randomUUID } from 'node:crypto'
import { closeSync, openSync, readSync, statSync, unlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { causeOf } from './file-error.js'

const FLUSH_LENGTH = 2 ** 20

function isSameFile(left: string, right: string): boolean {
  const [first, second] = [left, right].map((path) => statSync(path, { throwIfNoEntry: false }))
  if (!first) return left === right
  return first.isFile() && first.ino === second?.ino && first.dev === second.dev
}

/** A file without a name, of which nothing is left however the process ends. */
function openDraft(path: string): number {
  const descriptor = openSync(path, 'wx+', 0o600)
  unlinkSync(path)
  return descriptor
}

function copyDraft(draft: number, path: string): void {
  const [target, chunk] = [openSync(path, 'w'), Buffer.allocUnsafe(FLUSH_LENGTH)]
  try {
    for (let at = 0, length; (length = readSync(draft, chunk, { position: at })) > 0; at += length)
      writeFileSync(target, chunk.subarray(0, length))
  } finally {
    closeSync(target)
  }
}

/**
 * A file that is written in pieces. Its errors name it, and it never replaces an input. An earlier file stays as it
 * is until `close`, so an interrupted command loses nothing; a pipe or a terminal gets the pieces as they come.
 */
export class OutputFile {
  private readonly path: string
  private readonly descriptor: number
  private readonly isDraft: boolean
  private pending = ''

  constructor(
    private readonly file: string,
    workingFolder: string,
    inputs: Iterable<string>,
  ) {
    const path = (this.path = resolve(workingFolder, file))
    const earlier = this.naming(() => statSync(path, { throwIfNoEntry: false }))
    this.isDraft = earlier?.isFile() ?? true
    this.descriptor = this.naming(() => {
      // `--trace *.yaml` is an easy slip, and would cost the first scenario.
      if (
        /\.ya?ml$/i.test(path) ||
        [...inputs].some((input) => isSameFile(path, resolve(workingFolder, input)))
      ) {
        throw new Error('it is an input or another output, or is named like an input')
      }
      if (!earlier) return openDraft(`${path}.${randomUUID().slice(0, 8)}`)
      if (!this.isDraft) return openSync(path, 'w')
      // A file that may not be written is better refused before the run than after it.
      closeSync(openSync(path, 'r+'))
      return openDraft(join(tmpdir(), `fleetwright-${randomUUID()}`))
    })
  }

  write(text: string): void {
    this.pending += text
    if (this.pending.length >= FLUSH_LENGTH) this.flush()
  }

  close(): void {
    try {
      this.flush()
      if (this.isDraft) this.naming(() => copyDraft(this.descriptor, this.path))
    } finally {
      this.discard()
    }
  }

  discard(): void {
    closeSync(this.descriptor)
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
