import * as E from 'fp-ts/lib/Either.js'
import { itemsAt, valueAt } from '../../../core/objects/json/fields.js'
import { keysOf } from '../../../core/objects/json/json-patch.js'
import { describeRef, type KubeObject, versionOf } from '../../../core/objects/object.js'
import type { JsonSchema } from '../../apiserver/crd/values/json-schema.js'
import { addressOf, isExpectation, writtenBy } from '../../scenario/end-state/twins.js'
import { exemptionsOf, fitsPattern } from '../../scenario/format/exemptions.js'
import type { Scenario } from '../../scenario/scenario.js'
import type { Step } from '../../scenario/verbs/table.js'
import { Examples } from './examples.js'
import { defines, isDefinition, kindDefinedBy } from './kinds.js'
import { type Place, placesIn, rootOf, withPreserved } from './places.js'
import { Referee } from './referee.js'

/** An object to vary, as the scenario first applies it. */
export interface Subject {
  readonly object: KubeObject
  readonly creation: Step
  /** How many of the scenario's steps come before the edits. */
  readonly opening: number
  readonly places: readonly Place[]
  /** The paths in `neverVary`, key by key. */
  readonly pinned: readonly (readonly string[])[]
  readonly examples: Examples
  readonly referee: Referee
}

const appliedBy = (steps: readonly Step[]): KubeObject[] =>
  steps.flatMap((step) => ('apply' in step ? writtenBy(step) : []))

export const crdsIn = (steps: readonly Step[]): KubeObject[] => appliedBy(steps).filter(isDefinition)

/**
 * The edits come once the story stops adding things, so that what the object needs is there. Any other step
 * would meet the first spec in one run, and the last in the other.
 */
function openingOf({ steps, clusters }: Scenario, creation: number): number {
  const addressesIn = (step: Step): string[] =>
    'apply' in step ? writtenBy(step).map((object) => addressOf(object, step, clusters[0]?.name)) : []
  const seen = new Set<string>()
  const end = steps.findIndex((step, index) => {
    const isNew = addressesIn(step).every((address) => !seen.has(address))
    for (const address of addressesIn(step)) seen.add(address)
    // One that names a manager may be aimed at what a controller has made.
    const adds = 'apply' in step ? isNew && !step.manager : 'join' in step || 'addNode' in step
    return index > creation && !adds && !isExpectation(step) && !('wait' in step)
  })
  return end < 0 ? steps.length : end
}

function placesOf(crd: KubeObject, object: KubeObject): Place[] {
  const version = itemsAt(crd.spec, 'versions').find(
    (each) => valueAt(each, 'name') === versionOf(object.apiVersion),
  )
  const schema = (valueAt(version, 'schema', 'openAPIV3Schema') ?? {}) as JsonSchema
  return placesIn(rootOf(withPreserved(schema, object, true)))
}

/** A misspelt path would pin nothing. */
function requireField(path: string, object: KubeObject, places: readonly Place[]): void {
  const patterns = keysOf(path)
  const leadsTo = ({ keys }: Place): boolean =>
    keys.length === patterns.length &&
    keys.every((key, index) => key === undefined || fitsPattern(patterns[index] ?? '', key))
  if (!places.some(leadsTo)) throw new Error(`neverVary: ${object.kind} has no field to vary at ${path}`)
}

function subjectOf(
  scenario: Scenario,
  creation: number,
  object: KubeObject,
  crd: KubeObject,
  referee: Referee,
): Subject {
  const { steps, neverVary } = scenario
  const opening = openingOf(scenario, creation)
  const places = placesOf(crd, object)
  const exemptions = exemptionsOf(object, neverVary)
  for (const { kind, paths = [] } of exemptions)
    if (kind) for (const path of paths) requireField(path, object, places)
  const written = steps.flatMap((step) => ('delete' in step ? [] : writtenBy(step)))
  return {
    object,
    creation: steps[creation] as Step,
    opening,
    places,
    pinned: exemptions.flatMap(({ paths }) => paths?.map(keysOf) ?? [[]]),
    examples: new Examples(object, written, appliedBy(steps.slice(0, opening))),
    referee,
  }
}

/** The scenario's objects of a kind. `installed` are the CRDs that are there before step 1. Throws if it has none. */
export function subjectsOf(kind: string, scenario: Scenario, installed: readonly KubeObject[]): Subject[] {
  const { steps, clusters } = scenario
  const subjects = new Map<string, Subject>()
  const referees = new Map<KubeObject, Referee>()
  let refusal: string | undefined
  for (const [index, step] of steps.entries()) {
    const crds = [...installed, ...crdsIn(steps.slice(0, index + 1))]
    const crd = crds.findLast((each) => kindDefinedBy(each) === kind)
    for (const object of crd ? appliedBy([step]) : []) {
      const address = addressOf(object, step, clusters[0]?.name)
      if (!crd || !defines(crd, object) || subjects.has(address)) continue
      const referee = referees.get(crd) ?? new Referee(crd)
      referees.set(crd, referee)
      const created = referee.create(object)
      if (E.isLeft(created)) refusal ??= `the server refuses ${describeRef(object)}: ${created.left}`
      else subjects.set(address, subjectOf(scenario, index, object, crd, referee))
    }
  }
  if (subjects.size > 0) return [...subjects.values()]
  throw new Error(`cannot vary ${kind}: ${refusal ?? 'the scenario applies no object of that kind'}`)
}
