import { resolve } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'

const folder = process.env['FLEETWRIGHT_DIST'] || fileURLToPath(new URL('../../dist', import.meta.url))
const load = (path: string) => import(pathToFileURL(resolve(folder, path)).href)

export const commandPath = resolve(folder, 'adapters/cli/main.js')
export const builtCore = (): Promise<typeof import('../../core/index.js')> => load('core/index.js')
export const builtSim = (): Promise<typeof import('../../sim/index.js')> => load('sim/index.js')
export const builtNode = (): Promise<typeof import('../../adapters/index.js')> => load('adapters/index.js')
