import { fileURLToPath } from 'node:url'
import * as E from 'fp-ts/lib/Either.js'
import { decode } from '../../core/objects/codecs.js'
import type { KubeObject } from '../../core/objects/object.js'
import { parseManifests } from '../../sim/scenario/manifests.js'
import type { ScenarioResult } from '../../sim/scenario/result.js'
import {
  controllerNames,
  orThrow,
  type RunOptions,
  runOptions,
  simulateScenario,
} from '../../sim/scenario/run.js'
import { Sources } from './sources.js'

const pathOf = (file: string | URL): string => (file instanceof URL ? fileURLToPath(file) : file)

/**
 * Plays a scenario file on the simulator. A step that fails is reported in the result; a file that
 * is not valid throws, with all of its problems.
 */
export function runScenarioFile(file: string | URL, options: RunOptions = {}): ScenarioResult {
  orThrow('runScenarioFile', decode(runOptions, options))
  const [loaded, second] = new Sources(process.cwd()).scenarios(pathOf(file), controllerNames(options))
  if (!loaded || second) throw new TypeError(`runScenarioFile: file must be one file, not the folder ${file}`)
  return simulateScenario(orThrow('runScenarioFile', loaded), options)
}

/** The objects in a YAML or JSON file, or in a folder of them, as kubectl reads them. */
export function readManifests(path: string | URL): readonly KubeObject[] {
  const sources = new Sources(process.cwd()).read(pathOf(path))
  if (E.isLeft(sources)) throw new Error(`readManifests: ${sources.left}`)
  const objects = sources.right.flatMap((source) => orThrow('readManifests', parseManifests(source)))
  if (objects.length === 0) throw new Error(`readManifests: ${path} holds no objects`)
  return objects
}
