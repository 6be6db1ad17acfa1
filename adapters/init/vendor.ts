import { spawnSync } from 'node:child_process'
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { stringifyJson } from '../../core/objects/json/json-text.js'
import { causeOf } from '../files/file-error.js'

const PACKED = ['dist', 'docs', 'README.md']

function npmPack(folder: string): void {
  // On Windows npm is a batch file. The folder is not among the arguments, so no shell sees it.
  const shell = process.platform === 'win32'
  const flags = [
    '--dry-run=false',
    '--pack-destination=.',
    '--no-workspaces',
    '--offline',
    '--loglevel=error',
  ]
  const { error, status, stderr } = spawnSync('npm', ['pack', ...flags], {
    cwd: folder,
    shell,
    encoding: 'utf8',
  })
  if (status !== 0)
    throw new Error(`cannot pack fleetwright with npm: ${error ? causeOf(error) : stderr.trim()}`)
}

/**
 * A tarball of the package in `root`. A path to that folder would not outlive npx's cache, a move of the
 * project or a Docker build. It is packed from a copy without scripts, since an installed package cannot build.
 */
export function packedCopy(root: string, manifest: object): Uint8Array {
  if (!existsSync(join(root, 'dist/core/index.d.ts')))
    throw new Error(`fleetwright is not built: run "npm run build" in ${root}`)
  const scratch = mkdtempSync(join(tmpdir(), 'fleetwright-init-'))
  try {
    for (const name of PACKED)
      cpSync(join(root, name), join(scratch, name), { recursive: true, dereference: true })
    writeFileSync(join(scratch, 'package.json'), stringifyJson({ ...manifest, scripts: undefined }, 2))
    npmPack(scratch)
    return readFileSync(join(scratch, readdirSync(scratch).find((name) => name.endsWith('.tgz')) ?? ''))
  } finally {
    rmSync(scratch, { recursive: true, force: true })
  }
}
