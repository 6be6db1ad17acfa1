import { execFile } from 'node:child_process'
import { existsSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'

const COMMITS = { '0.1.0': '4c04f92e3407f29b0a9d4543a0df54a827f371a6' }
const SOURCES = ['package.json', 'tsconfig.json', 'core', 'sim', 'adapters']
/** Not every commit has all of them. */
const BUNDLERS = ['adapters/server/bundle.mjs', 'adapters/modules/bundle-core.mjs']
const checkout = fileURLToPath(new URL('../..', import.meta.url))

export type Release = keyof typeof COMMITS

interface CommitBuild {
  /** What `FLEETWRIGHT_DIST` takes. */
  readonly dist: string
  /** The command line, to be run by Node. */
  readonly commandPath: string
  remove(): void
}

const run = (cwd: string, program: string, ...args: string[]) => promisify(execFile)(program, args, { cwd })

export const buildRelease = (release: Release, repository = checkout): Promise<CommitBuild> =>
  buildCommit(COMMITS[release], repository)

/**
 * Builds a commit from the repository's history into a temporary folder, with this checkout's libraries.
 * The JavaScript is that of `npm run build`. Type checks, declarations and JSON schemas are left out.
 */
export async function buildCommit(commit: string, repository = checkout): Promise<CommitBuild> {
  await run(repository, 'git', 'cat-file', '-e', `${commit}^{commit}`).catch((cause: unknown) => {
    throw new Error(
      `git does not find commit ${commit} in ${repository}. ` +
        'An old one needs a clone with its whole history (git fetch --unshallow).',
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
    for (const bundler of BUNDLERS) if (existsSync(join(folder, bundler))) await node(bundler)
  } catch (error) {
    remove()
    throw error
  }
  const dist = join(folder, 'dist')
  return { dist, commandPath: join(dist, 'adapters/cli/main.js'), remove }
}
