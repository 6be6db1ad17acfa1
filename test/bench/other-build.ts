import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { buildCommit, buildRelease } from '../compatibility/release-build.js'
import type { BuildLocation } from './package-under-test.js'

const LAST_RELEASE = '0.1.0'

async function prepare(against: string | undefined): Promise<BuildLocation & { remove?(): void }> {
  if (against === undefined)
    return { label: `release ${LAST_RELEASE}`, ...(await buildRelease(LAST_RELEASE)) }
  // npm runs a script in the package's folder, wherever it was called.
  const dist = resolve(process.env['INIT_CWD'] ?? '.', against)
  if (!existsSync(dist)) return { label: against, ...(await buildCommit(against)) }
  if (!existsSync(resolve(dist, 'core/index.js')))
    throw new Error(`${dist} is not a build: it has no core/index.js.`)
  return { label: against, dist }
}

/** What `--against` names, or the last release. It is built when the first line asks for it. */
export function otherBuildOnDemand(against: string | undefined) {
  let prepared: ReturnType<typeof prepare> | undefined
  return {
    locate: (): Promise<BuildLocation> => (prepared ??= prepare(against)),
    remove: async () => (await prepared?.catch(() => undefined))?.remove?.(),
  }
}
