import { readFileSync } from 'node:fs'
import { causeOf } from '../files/file-error.js'
import { isLoopback } from '../../core/objects/text/ip.js'

/** A Go program's flags. It remembers which have been read, so that the others can be reported. */
export class Flags {
  private readonly values = new Map<string, string[]>()
  private readonly read = new Set<string>()

  /** Neither program takes arguments, so a word after a flag is its value. */
  constructor(words: readonly string[]) {
    for (let index = 0; index < words.length; index++) {
      const word = words[index] ?? ''
      // envtest's templates leave empty words behind.
      if (word === '') continue
      const [, written, attached] = /^--?([^-=][^=]*)(?:=(.*))?$/s.exec(word) ?? []
      if (written === undefined) throw new Error(`${JSON.stringify(word)} is not a flag`)
      const name = written.replaceAll('_', '-')
      const value = attached ?? (/^[^-]/.test(words[index + 1] ?? '') ? words[++index] : undefined)
      this.values.set(name, [...(this.values.get(name) ?? []), value ?? 'true'])
    }
  }

  /** Every value of a flag that may be repeated. */
  all(name: string): readonly string[] {
    this.read.add(name)
    return this.values.get(name) ?? []
  }

  /** The last value, unless it is empty. */
  text(name: string): string | undefined {
    return this.all(name).at(-1) || undefined
  }

  list(name: string): readonly string[] {
    return this.all(name).flatMap((value) => value.split(',').flatMap((item) => item.trim() || []))
  }

  isTrue(name: string): boolean {
    return /^(?:1|t|true)$/i.test(this.text(name) ?? '')
  }

  unread(): readonly string[] {
    return [...this.values.keys()].filter((name) => !this.read.has(name))
  }
}

/** The address to listen on for a flag's host. */
export function loopbackAddress(flag: string, host: string): string {
  const address = host === 'localhost' ? '127.0.0.1' : host.replace(/^\[(.*)\]$/, '$1')
  if (isLoopback(address)) return address
  throw new Error(
    `--${flag}: ${host} is not on loopback, and the stand-ins listen nowhere else; use 127.0.0.1`,
  )
}

export function readFlagFile(flag: string, path: string): string {
  try {
    return readFileSync(path, 'utf8')
  } catch (cause) {
    throw new Error(`--${flag}: cannot read ${path}: ${causeOf(cause)}`, { cause })
  }
}
