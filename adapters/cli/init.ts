import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { basename, dirname, join, resolve } from 'node:path'
import { escapeLine } from '../../core/objects/text/terminal.js'
import { causeOf } from '../files/file-error.js'
import { type Package, projectFiles } from '../init/project-files.js'
import { packedCopy } from '../init/vendor.js'
import { EXIT, type Io } from './terminal/io.js'
import { shellQuote } from './terminal/shell.js'

const require = createRequire(import.meta.url)

function requireEmpty(folder: string, given: string): void {
  let entries: string[]
  try {
    entries = readdirSync(folder)
  } catch (thrown) {
    if ((thrown as NodeJS.ErrnoException).code === 'ENOENT') return
    throw new Error(`cannot use ${given} as a folder: ${causeOf(thrown)}`, { cause: thrown })
  }
  if (entries.length > 0)
    throw new Error(`${given} is not empty: it holds ${entries[0]}. Name a new or empty folder`)
}

/** Fit for npm and for an image. npm refuses to install a package into one of the same name. */
function nameFor(folder: string): string {
  const name = basename(folder)
    .toLowerCase()
    .replace(/[^a-z\d]+/g, '-')
    .slice(0, 63)
    .replace(/^-|-$/g, '')
  return name === '' || name === 'fleetwright' ? 'operator' : name
}

/** All of the files or none, so that another try finds the folder empty. */
function writeAll(folder: string, files: readonly (readonly [string, string | Uint8Array])[]): void {
  const made: string[] = []
  try {
    for (const [path, content] of files) {
      const file = join(folder, path)
      const first = mkdirSync(dirname(file), { recursive: true })
      if (first !== undefined) made.push(first)
      writeFileSync(file, content, { flag: 'wx' })
      made.push(file)
    }
  } catch (thrown) {
    for (const path of made) rmSync(path, { recursive: true, force: true })
    throw new Error(`cannot write to ${folder}: ${causeOf(thrown)}`, { cause: thrown })
  }
}

/** `fleetwright init`. It installs nothing. */
export function init(given: string, io: Io): number {
  if (given === '') throw new Error('DIR must name a folder')
  const folder = resolve(io.workingFolder, given)
  requireEmpty(folder, given)
  const root = dirname(require.resolve('fleetwright/package.json'))
  const own = require('fleetwright/package.json') as Package
  const tarball = `vendor/fleetwright-${own.version}.tgz`
  const files = projectFiles(nameFor(folder), root, own, tarball)
  writeAll(folder, [...files, [tarball, packedCopy(root, own)]])
  const steps = [`cd ${shellQuote(given)}`, 'npm install', 'npm test']
  const lines = [`Made an operator in ${given}. Next:`, '', ...steps.map((step) => `  ${step}`), '']
  io.out(`${[...lines, 'Then read node_modules/fleetwright/docs/guide.md.'].map(escapeLine).join('\n')}\n`)
  return EXIT.passed
}
