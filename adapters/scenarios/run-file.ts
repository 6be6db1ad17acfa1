import { fileURLToPath } from 'node:url'
import * as E from 'fp-ts/lib/Either.js'
import { decode } from '../../core/objects/codecs.js'
import type { KubeObject } from '../../core/objects/object.js'
import type { LoadedScenario } from '../../sim/scenario/load.js'
import { parseManifests } from '../../core/documents/manifests.js'
import type { ScenarioResult } from '../../sim/scenario/results/result.js'
import { loadOptionsOf, type RunOptions, runOptions, simulateScenario } from '../../sim/scenario/run.js'
import { orThrow } from '../../core/objects/errors/or-throw.js'
import { Sources } from './sources.js'

const pathOf = (file: string | URL): string => (file instanceof URL ? fileURLToPath(file) : file)

function loadOne(caller: string, file: string | URL, options: RunOptions): LoadedScenario {
  orThrow(caller, decode(runOptions, options))
  const { controllerNames, invariantNames } = loadOptionsOf(options)
  const [loaded, second] = new Sources(process.cwd()).scenarios(pathOf(file), controllerNames, invariantNames)
  if (!loaded || second) throw new TypeError(`${caller}: file must be one file, not the folder ${file}`)
  return orThrow(caller, loaded)
}

/**
 * Plays a scenario file on the simulator. A step that fails is reported in the result; a file that
 * is not valid throws, with all of its problems.
 */
export function runScenarioFile(file: string | URL, options: RunOptions = {}): ScenarioResult {
  return simulateScenario(loadOne('runScenarioFile', file, options), options)
}

export interface ClusterRunOptions extends RunOptions {
  /** The path of a kubeconfig with a context named like each of the scenario's clusters. */
  readonly kubeconfig: string
  /** Ends the run, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal
}

/**
 * Plays a scenario file on real clusters, in real time, and leaves its objects there. It rejects before
 * writing anything if the file is not valid, a context cannot be used, or an object is in the way.
 */
export async function runScenarioFileOnClusters(
  file: string | URL,
  options: ClusterRunOptions,
): Promise<ScenarioResult> {
  const caller = 'runScenarioFileOnClusters'
  if (typeof options?.kubeconfig !== 'string' || options.kubeconfig === '')
    throw new TypeError(`${caller}: options.kubeconfig must be the path of a kubeconfig`)
  const { kubeconfig, signal, ...rest } = options
  const loaded = loadOne(caller, file, rest)
  const { playOnSites, preflight } = await import('../kubernetes/live/play.js')
  return playOnSites(loaded, orThrow(caller, await preflight(loaded, kubeconfig, rest)), { ...rest, signal })
}

/** The objects in a YAML or JSON file, or in a folder of them, as kubectl reads them. */
export function readManifests(path: string | URL): readonly KubeObject[] {
  const sources = new Sources(process.cwd()).read(pathOf(path))
  if (E.isLeft(sources)) throw new Error(`readManifests: ${sources.left}`)
  const objects = sources.right.flatMap((source) => orThrow('readManifests', parseManifests(source)))
  if (objects.length === 0) throw new Error(`readManifests: ${path} holds no objects`)
  return objects
}
