import { execFile } from 'node:child_process'
import { mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'

const COMMITS = { '0.1.0': '4c04f92e3407f29b0a9d4543a0df54a827f371a6' }
const SOURCES = ['package.json', 'tsconfig.json', 'core', 'sim', 'adapters']
const checkout = fileURLToPath(new URL('../..', import.meta.url))

export type Release = keyof typeof COMMITS

interface ReleaseBuild {
  /** What `FLEETWRIGHT_DIST` takes. */
  readonly dist: string
  /** The command line, to be run by Node. */
  readonly commandPath: string
  remove(): void
}

const run = (cwd: string, program: string, ...args: string[]) => promisify(execFile)(program, args, { cwd })

/**
 * Builds a release from the repository's history into a temporary folder, with this checkout's libraries.
 * The JavaScript is that of `npm run build`. Type checks, declarations and JSON schemas are left out.
 */
export async function buildRelease(release: Release, repository = checkout): Promise<ReleaseBuild> {
  const commit = COMMITS[release]
  await run(repository, 'git', 'cat-file', '-e', `${commit}^{commit}`).catch((cause: unknown) => {
    throw new Error(
      `Release ${release} is commit ${commit}, which git does not find in ${repository}. ` +
        'Use a clone with its whole history (git fetch --unshallow).',
      { cause },
    )
  })
  const folder = mkdtempSync(join(tmpdir(), 'fleetwright-release-'))
  const remove = () => rmSync(folder, { recursive: true, force: true })
  try {
    await run(repository, 'git', 'archive', `--output=${join(folder, 'source.tar')}`, commit, ...SOURCES)
    await run(folder, 'tar', '-xf', 'source.tar')
    symlinkSync(realpathSync(join(checkout, 'node_modules')), join(folder, 'node_modules'))
    const node = (...args: string[]) => run(folder, process.execPath, ...args)
    await node('node_modules/typescript/bin/tsc', '--noCheck', '--declaration', 'false')
    await node('adapters/server/bundle.mjs')
  } catch (error) {
    remove()
    throw error
  }
  const dist = join(folder, 'dist')
  return { dist, commandPath: join(dist, 'adapters/cli/main.js'), remove }
}
