import { resolve } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'

export interface BuildLocation {
  /** What the table calls it. */
  readonly label: string
  readonly dist: string
}

export function buildAt({ label, dist }: BuildLocation) {
  const load = (path: string) => import(pathToFileURL(resolve(dist, path)).href)
  return {
    label,
    dist,
    load,
    commandPath: resolve(dist, 'adapters/cli/main.js'),
    core: (): Promise<typeof import('../../core/index.js')> => load('core/index.js'),
    sim: (): Promise<typeof import('../../sim/index.js')> => load('sim/index.js'),
    node: (): Promise<typeof import('../../adapters/index.js')> => load('adapters/index.js'),
  }
}

export type Build = ReturnType<typeof buildAt>

export const thisBuild = buildAt({
  label: 'this build',
  dist: process.env['FLEETWRIGHT_DIST'] || fileURLToPath(new URL('../../dist', import.meta.url)),
})

export const { commandPath, core: builtCore, sim: builtSim, node: builtNode } = thisBuild
