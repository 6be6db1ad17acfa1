import * as E from 'fp-ts/lib/Either.js'
import { renderError } from '../../../core/objects/errors/render.js'
import { extended, valueAt } from '../../../core/objects/json/fields.js'
import { asWireJson } from '../../../core/objects/json/wire-value.js'
import {
  type Kind,
  amendMetadata,
  kindKey,
  type KubeObject,
  type ObjectRef,
  refOf,
} from '../../../core/objects/object.js'
import type { ResourceRequest, ServedKind } from '../../../core/programs/wire.js'
import type { Play } from '../../world/stage.js'
import { namedObject, type ObjectList } from '../../../core/documents/manifests.js'
import { manifestSource } from '../format/manifests.js'
import { asList, type OneOrMany, oneOrMany, reference } from '../format/values.js'
import { type Answer, discover, placed, send } from './reads.js'
import { type Setback, type StepContext, summarizeObjects, type Verb } from './verb.js'

const DEFAULT_MANAGER = 'kubectl'
const ESTABLISH_WITHIN_MS = 10_000
const PROMPT_LOOKS = 50
const GO_FIRST = new Set(['v1/Namespace', 'apiextensions.k8s.io/v1/CustomResourceDefinition'])

type Write = Omit<ResourceRequest, 'apiVersion' | 'kind'>

/** The body that JSON would carry, addressed to the place where it goes. */
function bodyOf(object: KubeObject, { namespace }: ObjectRef): KubeObject {
  if (namespace !== undefined) return asWireJson(amendMetadata(object, { namespace }))
  // An undefined value would send the whole object through JSON.
  const { namespace: ignored, ...metadata } = object.metadata
  return asWireJson(extended(object, { metadata }))
}

/** An export from another cluster carries that cluster's bookkeeping, for which an apply is refused. */
function withoutBookkeeping(object: KubeObject): KubeObject {
  const { uid, resourceVersion, generation, creationTimestamp, managedFields, ...metadata } = object.metadata
  return { ...object, metadata }
}

export function kindsDefinedBy(object: KubeObject): readonly string[] {
  const versions = valueAt(object, 'spec', 'versions')
  if (object.kind !== 'CustomResourceDefinition' || !Array.isArray(versions)) return []
  const [group, kind] = [valueAt(object, 'spec', 'group'), valueAt(object, 'spec', 'names', 'kind')]
  return versions.map((version) => [group, valueAt(version, 'name'), kind].join('/'))
}

/** Goes on after a refusal, as kubectl does, and reports the first. */
function* writeEach(
  context: StepContext,
  objects: readonly KubeObject[],
  writeOf: (object: KubeObject, ref: ObjectRef) => Write,
): Play<Setback | undefined> {
  const setbacks: Setback[] = []
  const kinds = new Map<string, Answer<ServedKind>>()
  for (const object of objects) {
    const served = kinds.get(kindKey(object)) ?? (yield* discover(context, object))
    if (E.isRight(served)) kinds.set(kindKey(object), served)
    const ref = E.isLeft(served) ? served : E.right(placed(context, refOf(object), served.right))
    const answer: Answer<unknown> = E.isLeft(ref)
      ? ref
      : yield* send(context, extended(ref.right, writeOf(object, ref.right)))
    if (E.isRight(answer)) continue
    const subject = { cluster: context.cluster, kind: object.kind, name: object.metadata.name }
    setbacks.push({ message: renderError(answer.left), subject })
  }
  const [first] = setbacks
  if (!first || setbacks.length === 1) return first
  return { ...first, message: `${first.message} (${setbacks.length} writes were refused in all)` }
}

function* isServed(context: StepContext, kind: Kind): Play<boolean> {
  return E.isRight(yield* discover(context, kind))
}

/** A real server takes a moment to serve the kind of a new CRD. */
function* awaitEstablished(context: StepContext, definitions: readonly KubeObject[]): Play<void> {
  for (const definition of definitions) {
    const keys = kindsDefinedBy(definition)
    for (const key of keys) context.realKinds.add(key)
    const versions = keys.length > 0 ? (valueAt(definition, 'spec', 'versions') as readonly unknown[]) : []
    const key = keys[versions.findIndex((version) => valueAt(version, 'served'))]
    if (key === undefined) continue
    const cut = key.lastIndexOf('/')
    const kind = { apiVersion: key.slice(0, cut), kind: key.slice(cut + 1) }
    // Asking again lets real time pass, but does not let the controllers see half of the step.
    let served = false
    for (let looks = 0; !served && looks < PROMPT_LOOKS; looks++) served = yield* isServed(context, kind)
    if (!served) yield* context.stage.eventually(() => isServed(context, kind), ESTABLISH_WITHIN_MS)
  }
}

/** Checking a step replaces its paths and lists with the objects in them. */
const loaded = (value: OneOrMany<unknown>): readonly KubeObject[] => asList(value) as readonly KubeObject[]

export const apply: Verb<OneOrMany<string | KubeObject | ObjectList>, 'manager' | 'optional'> = {
  value: oneOrMany(manifestSource),
  options: ['manager', 'optional'],
  summary: (value) => summarizeObjects(loaded(value)),
  *play(value, context) {
    const writeOf = (object: KubeObject, ref: ObjectRef): Write => ({
      verb: 'patch',
      patchType: 'apply',
      force: true,
      fieldManager: context.manager ?? DEFAULT_MANAGER,
      fieldValidation: 'Strict',
      body: bodyOf(withoutBookkeeping(object), ref),
    })
    const first = loaded(value).filter((object) => GO_FIRST.has(kindKey(object)))
    const rest = loaded(value).filter((object) => !GO_FIRST.has(kindKey(object)))
    const early = yield* writeEach(context, first, writeOf)
    if (!early) yield* awaitEstablished(context, first)
    const late = yield* writeEach(context, rest, writeOf)
    return early ?? late
  },
}

export const patch: Verb<KubeObject, 'manager' | 'subresource' | 'optional'> = {
  value: namedObject,
  options: ['manager', 'subresource', 'optional'],
  summary: (object) => summarizeObjects([object]),
  play: (value, context) =>
    writeEach(context, [value], (object, ref) => {
      // The kind only addresses the patch: the scale subresource has another one.
      const { apiVersion, kind, ...body } = bodyOf(object, ref)
      const { manager: fieldManager = `${DEFAULT_MANAGER}-patch`, subresource } = context
      return { verb: 'patch', patchType: 'merge', fieldManager, ...(subresource && { subresource }), body }
    }),
}

export const remove: Verb<OneOrMany<KubeObject>, 'optional'> = {
  value: oneOrMany(reference),
  options: ['optional'],
  summary: (value) => summarizeObjects(asList(value)),
  play: (value, context) =>
    writeEach(context, asList(value), () => ({ verb: 'delete', body: { propagationPolicy: 'Background' } })),
}
