import * as E from 'fp-ts/lib/Either.js'
import { detached } from '../../core/objects/json/wire-value.js'
import { describeUnknown } from '../../core/objects/text/nearest.js'
import {
  decode,
  type DecodeError,
  decodeError,
  type Position,
  type Problem,
} from '../../core/objects/codecs.js'
import { isFields, itemsAt, valueAt } from '../../core/objects/json/fields.js'
import type { KubeObject } from '../../core/objects/object.js'
import { objectsIn, parseManifests } from '../../core/documents/manifests.js'
import { manifestSource, applicable } from './format/manifests.js'
import type { Written } from './applied-files.js'
import { requireInstance, Roster } from './format/roster.js'
import { routingProblems } from '../../core/routing/written-routing.js'
import { invariantsByName } from './invariants.js'
import { FORMAT_VERSION, type Scenario, scenarioCodec } from './scenario.js'
import { asList } from './format/values.js'
import { verbNamed, verbsIn } from './verbs/table.js'
import { parseDocuments, type SourceDocument, type SourceFile } from '../../core/documents/documents.js'

/** Gives the file at a path, or the manifests in a folder; or else says why it cannot. */
export type ReadFiles = (path: string) => E.Either<string, readonly SourceFile[]>

export interface LoadOptions {
  /** The controllers that a scenario may name. */
  readonly controllerNames: readonly string[]
  /** The built-in ones by default. */
  readonly invariantNames?: readonly string[]
  readonly readFiles?: ReadFiles
}

/** A checked scenario whose `apply` steps hold objects only. */
export interface LoadedScenario {
  readonly scenario: Scenario
  readonly file?: string
  /** Of each step, if it came from text. */
  readonly positions?: readonly Position[]
  readonly locate?: SourceDocument['locate']
  /** With its paths, if it applies files. */
  readonly written?: Written
}

type Path = Problem['path']
type Report = (problem: Problem) => void

function readObjects(
  source: string,
  path: Path,
  report: Report,
  readFiles?: ReadFiles,
): readonly KubeObject[] {
  const files =
    readFiles?.(source) ?? E.left('a path can be applied only by a scenario that is run from a file')
  if (E.isLeft(files)) {
    report({ path, message: files.left })
    return []
  }
  const parsed = files.right.map(parseManifests)
  for (const result of parsed)
    if (E.isLeft(result)) result.left.problems.forEach((problem) => report(problem))
  const objects = parsed.flatMap((result) => (E.isRight(result) ? result.right : []))
  if (objects.length === 0 && parsed.every(E.isRight)) report({ path, message: `${source} holds no objects` })
  return objects
}

/** Replaces the paths and lists that a step applies with the objects in them. */
export function loadManifests(
  step: unknown,
  path: Path,
  report: Report,
  readFiles?: ReadFiles,
  files?: Map<string, readonly KubeObject[]>,
): unknown {
  if (!isFields(step) || step.apply === undefined) return step
  const apply = asList(step.apply).flatMap((source, index) => {
    if (!manifestSource.is(source)) return []
    const at = Array.isArray(step.apply) ? [...path, 'apply', index] : [...path, 'apply']
    if (typeof source !== 'string') return objectsIn(source, at, report)
    const objects = readObjects(source, at, report, readFiles)
    files?.set(source, objects)
    return objects
  })
  return { ...step, apply: apply.map(applicable) }
}

/** Works on unchecked input, so that these problems come together with those of its shape. */
function checkClusterNames(input: unknown, report: Report): void {
  const declared = itemsAt(input, 'clusters').map((cluster) => valueAt(cluster, 'name'))
  const names = new Set<string>()
  for (const [index, name] of declared.entries()) {
    if (typeof name !== 'string') continue
    const message = `there is already a cluster ${JSON.stringify(name)}`
    if (names.has(name)) report({ path: ['clusters', index, 'name'], message })
    names.add(name)
  }
  const [hub] = names
  if (hub === undefined) return
  const roster = new Roster([...names])
  for (const [index, step] of itemsAt(input, 'steps').entries()) {
    if (!isFields(step)) continue
    const cluster = typeof step.cluster === 'string' ? step.cluster : hub
    const object = (key: string, message: string | undefined): void => {
      // An optional step stays valid when the step that joins its cluster is deleted.
      if (message && step.optional !== true) report({ path: ['steps', index, key], message })
    }
    const unknown = roster.requireKnown(cluster)
    object('cluster', unknown)
    object('instance', requireInstance(step.instance, Number(valueAt(input, 'instances') ?? 1)))
    for (const name of unknown ? [] : verbsIn(step)) {
      const verb = verbNamed(name)
      if (verb.admit && verb.value.is(step[name])) object(name, verb.admit(step[name], roster, cluster))
    }
  }
  routingProblems(valueAt(input, 'routing'), roster.names()).forEach((problem) => report(problem))
}

function checkNames(
  input: unknown,
  what: 'controller' | 'invariant',
  known: readonly string[],
  report: Report,
): void {
  for (const [index, name] of itemsAt(input, `${what}s`).entries()) {
    const path = [`${what}s`, index]
    if (typeof name !== 'string') continue
    if (!known.includes(name)) report({ path, message: describeUnknown(what, name, known) })
    else if (itemsAt(input, `${what}s`).indexOf(name) < index) report({ path, message: 'is listed twice' })
  }
}

function check(input: unknown, options: LoadOptions, report: Report): LoadedScenario | undefined {
  const version = valueAt(input, 'version')
  if (typeof version === 'number' && version > FORMAT_VERSION) {
    const message = `this is a version ${version} scenario, and this release reads version ${FORMAT_VERSION}; upgrade fleetwright`
    report({ path: ['version'], message })
    return undefined
  }
  if (valueAt(input, 'apiVersion') !== undefined && valueAt(input, 'steps') === undefined) {
    report({ path: [], message: 'this is a manifest, not a scenario; name it in an apply step' })
    return undefined
  }
  const decoded = decode(scenarioCodec, input)
  if (E.isLeft(decoded)) decoded.left.problems.forEach((problem) => report(problem))
  checkClusterNames(input, report)
  checkNames(input, 'controller', options.controllerNames, report)
  checkNames(input, 'invariant', options.invariantNames ?? [...invariantsByName().keys()], report)
  const files = new Map<string, readonly KubeObject[]>()
  const steps = itemsAt(input, 'steps').map((step, index) =>
    loadManifests(step, ['steps', index], report, options.readFiles, files),
  )
  if (E.isLeft(decoded)) return undefined
  const scenario = { ...decoded.right, steps: steps as Scenario['steps'] }
  return { scenario, ...(files.size > 0 && { written: { scenario: decoded.right, files } }) }
}

/** Checks a scenario that was built in code, and reports all of its problems together. */
export function loadScenario(input: unknown, options: LoadOptions): E.Either<DecodeError, LoadedScenario> {
  const problems: Problem[] = []
  const own = isFields(input) && input.steps ? { ...input, steps: detached(input.steps, 'a step') } : input
  const loaded = check(own, options, (problem) => problems.push(problem))
  return loaded && problems.length === 0 ? E.right(loaded) : E.left(decodeError(problems))
}

/** The scenario's own problems in the order of its lines, then those of its manifests. */
function located(problems: readonly Problem[], { locate }: SourceDocument): DecodeError {
  const own = problems
    .filter(({ position }) => !position)
    .map((problem) => ({ ...problem, position: locate(problem.path) }))
    .sort(({ position: left }, { position: right }) => left.line - right.line || left.column - right.column)
  return decodeError([...own, ...problems.filter(({ position }) => position)])
}

/** Reads a scenario from YAML or JSON. Each problem has a position. */
export function parseScenario(
  source: SourceFile,
  options: LoadOptions,
): E.Either<DecodeError, LoadedScenario> {
  const documents = parseDocuments(source, { duplicateKeys: 'refuse', schema: scenarioCodec.jsonSchema })
  if (E.isLeft(documents)) return documents
  const { file } = source
  const [document, second] = documents.right
  if (!document) {
    const message = 'the file is empty; a scenario has version, name, clusters and steps'
    return E.left(decodeError([{ position: { file, line: 1, column: 1 }, path: [], message }]))
  }
  const loaded = loadScenario(document.value, options)
  const problems = E.isLeft(loaded) ? [...loaded.left.problems] : []
  if (second && valueAt(document.value, 'steps') !== undefined) {
    problems.push({ position: second.locate([]), path: [], message: 'a file holds one scenario only' })
  }
  if (E.isLeft(loaded) || problems.length > 0) return E.left(located(problems, document))
  const { scenario } = loaded.right
  return E.right({
    ...loaded.right,
    file,
    locate: document.locate,
    positions: scenario.steps.map((_, i) => document.locate(['steps', i])),
  })
}
