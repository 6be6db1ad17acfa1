import { accessSync, constants, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import * as E from 'fp-ts/lib/Either.js'
import { causeOf } from '../files/file-error.js'
import type { Found } from './pool.js'

const MAX_NAMESAKES = 1000
const MAX_NAME_LENGTH = 60

/** Makes the folder, or says why findings could not be written there. */
export function prepareFolder(folder: string, workingFolder: string): string | undefined {
  try {
    const path = resolve(workingFolder, folder)
    if (statSync(path, { throwIfNoEntry: false })?.isDirectory() === false)
      return `cannot write to ${folder}: it is not a folder`
    mkdirSync(path, { recursive: true })
    accessSync(path, constants.W_OK)
    return undefined
  } catch (thrown) {
    return `cannot write to ${folder}: ${causeOf(thrown)}`
  }
}

/** Whether the path now holds the text. What is there already is left as it is. */
function claim(path: string, text: string): boolean {
  try {
    writeFileSync(path, text, { flag: 'wx' })
    return true
  } catch (thrown) {
    if ((thrown as NodeJS.ErrnoException).code !== 'EEXIST') throw thrown
    return statSync(path, { throwIfNoEntry: false })?.isFile() === true && readFileSync(path, 'utf8') === text
  }
}

/** Saves a finding's scenario, never over another file. Gives its path, or why it could not. */
export function saveFinding(
  { invariant, history, yaml }: Found,
  seed: number,
  folder: string,
  workingFolder: string,
): E.Either<string, string> {
  const words = invariant.slice(0, MAX_NAME_LENGTH).match(/[A-Za-z0-9]+/g) ?? ['finding']
  const stem = [...words, 'seed', seed, 'history', history].join('-')
  try {
    mkdirSync(resolve(workingFolder, folder), { recursive: true })
    for (let copy = 1; copy <= MAX_NAMESAKES; copy++) {
      const file = join(folder, `${stem}${copy > 1 ? `-${copy}` : ''}.yaml`)
      if (claim(resolve(workingFolder, file), yaml)) return E.right(file)
    }
    return E.left(`cannot write to ${folder}: it holds ${MAX_NAMESAKES} files named like ${stem}.yaml`)
  } catch (thrown) {
    return E.left(`cannot write to ${folder}: ${causeOf(thrown)}`)
  }
}
