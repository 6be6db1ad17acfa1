import { valueText } from '../../core/objects/errors/value-text.js'

const CAUSES = new Map([
  ['ENOENT', 'no such file or folder'],
  ['ENOTDIR', 'a part of the path is not a folder'],
  ['EISDIR', 'it is a folder'],
  ['EACCES', 'permission denied'],
  ['ENOSPC', 'the disk is full'],
  ['ELOOP', 'its links form a loop'],
])

/** Why a file could not be used, without the system call and the absolute path. */
export function causeOf(thrown: unknown): string {
  if (!(thrown instanceof Error)) return valueText(thrown)
  return CAUSES.get((thrown as NodeJS.ErrnoException).code ?? '') ?? thrown.message
}
