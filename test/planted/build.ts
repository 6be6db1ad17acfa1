import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { compileFunction } from 'node:vm'
import { build } from 'esbuild'
import type { investigate, playHistory } from '../../sim/fuzz/campaign.js'
import type { campaignOf, fuzz, FuzzOptions } from '../../sim/fuzz/fuzz.js'
import type { runScenario } from '../../sim/index.js'

const ROOT = fileURLToPath(new URL('../..', import.meta.url))

/** `from` must occur exactly once in the file, whose path is relative to the repository. */
export interface Replacement {
  readonly file: string
  readonly from: string
  readonly to: string
}

/** One copy of the library, with what is to be fuzzed. */
export interface Library {
  readonly options: Pick<FuzzOptions, 'generators' | 'controllers' | 'invariants' | 'services'>
  readonly fuzz: typeof fuzz
  readonly runScenario: typeof runScenario
  readonly campaignOf: typeof campaignOf
  readonly playHistory: typeof playHistory
  readonly investigate: typeof investigate
}

const ENTRY = `
  export { fuzz } from 'fleetwright/fuzz'
  export { runScenario } from 'fleetwright/sim'
  export { campaignOf } from './sim/fuzz/fuzz.js'
  export { investigate, playHistory } from './sim/fuzz/campaign.js'
`

function replacedSources(replacements: readonly Replacement[]): Map<string, string> {
  const sources = new Map<string, string>()
  for (const { file, from, to } of replacements) {
    const path = join(ROOT, file)
    const pieces = (sources.get(path) ?? readFileSync(path, 'utf8')).split(from)
    if (pieces.length !== 2) throw new Error(`${file} has ${pieces.length - 1} matches, not 1, for: ${from}`)
    sources.set(path, pieces.join(to))
  }
  return sources
}

/**
 * Bundles the library in memory with the replacements made, and loads it. `subject` is the text of a
 * module at the repository's root that exports `options`.
 */
export async function buildLibrary(subject: string, replacements: readonly Replacement[]): Promise<Library> {
  const unused = replacedSources(replacements)
  const { outputFiles } = await build({
    stdin: { contents: `${ENTRY}\n${subject}`, resolveDir: ROOT, loader: 'ts' },
    absWorkingDir: ROOT,
    alias: {
      fleetwright: './core/index.ts',
      'fleetwright/kinds': './core/kinds/index.ts',
      'fleetwright/sim': './sim/index.ts',
      'fleetwright/fuzz': './sim/fuzz/index.ts',
    },
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'cjs',
    write: false,
    logLevel: 'silent',
    plugins: [
      {
        name: 'plant',
        setup: (bundler) =>
          bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => {
            const contents = unused.get(path)
            return unused.delete(path) ? { contents, loader: 'ts' } : undefined
          }),
      },
    ],
  })
  if (unused.size > 0) throw new Error(`nothing imports ${[...unused.keys()].join(', ')}`)
  const module = { exports: {} }
  const load = compileFunction(`'use strict';${outputFiles[0]?.text}`, ['module', 'require'])
  load(module, createRequire(import.meta.url))
  return module.exports as Library
}
