import * as E from 'fp-ts/lib/Either.js'
import { type Fields, deepFreeze, isFields, valueAt } from '../../../core/objects/json/fields.js'
import { stringifyJson } from '../../../core/objects/json/json-text.js'
import type { KubeObject, ObjectMeta } from '../../../core/objects/object.js'
import { endpointOf } from '../contract/endpoint.js'
import type { KindDefinition, View } from '../contract/kind-rules.js'
import { unclassified } from '../contract/refusal.js'
import type { Endpoint, WebhookConversion } from '../contract/webhooks.js'
import { withoutMetadata } from '../fields/shallow-copy.js'
import { objectMetaSchema } from '../schema/built-in.js'
import { decodeTyped } from '../schema/decode.js'
import { validateAnnotations, validateLabels } from '../validation/metadata.js'
import type { Exchange } from './exchange.js'
import { kindText, responseIn, reviewKind } from './reviews.js'

const TIMEOUT_SECONDS = 30
/** A list is converted in reviews of about this many characters, whose answers stay within their limit. */
const REVIEW_LENGTH = 2 ** 20

/** A real server sends it along, and some webhooks fill it in instead of making their own. */
const BLANK_RESPONSE = { uid: '', convertedObjects: null, result: { metadata: {} } }

/** An object is stored without its version, which is only known once the write is made. */
const unversioned = (object: KubeObject): Fields => withoutMetadata(object, ['resourceVersion'])

/** A converted object with the metadata that a webhook may change, or what is wrong with it. */
function readConverted(
  sent: KubeObject,
  apiVersion: string,
  converted: unknown,
  index: number,
): E.Either<string, KubeObject> {
  if (!isFields(converted)) return E.left(`object at index ${index}: it is not an object`)
  if (converted.apiVersion !== apiVersion)
    return E.left(
      `object at index ${index}: invalid groupVersion (expected ${apiVersion}, received ${String(converted.apiVersion ?? '')})`,
    )
  if (converted.kind !== sent.kind)
    return E.left(
      `object at index ${index}: invalid kind (expected ${sent.kind}, received ${String(converted.kind ?? '')})`,
    )
  const { value, errors } = decodeTyped(objectMetaSchema(), converted.metadata ?? {})
  if (errors[0] !== undefined) return E.left(`metadata: ${errors[0]}`)
  const metadata = value as ObjectMeta
  for (const key of ['name', 'namespace', 'uid'] as const) {
    const [before = '', after = ''] = [sent.metadata[key], metadata[key]]
    if (before !== after)
      return E.left(`object: must have the same ${key === 'uid' ? 'UID' : key}: ${before} != ${after}`)
  }
  const [fault] = [
    ...validateLabels(metadata.labels, 'metadata.labels'),
    ...validateAnnotations(metadata.annotations, 'metadata.annotations'),
  ]
  return fault
    ? E.left(`metadata: ${fault.field}: ${fault.message}`)
    : E.right({ ...(converted as KubeObject), metadata })
}

function withMetadataOf(original: KubeObject, converted: KubeObject): KubeObject {
  const { labels, annotations } = converted.metadata
  const entries = Object.entries({ ...original.metadata, labels, annotations })
  const metadata = Object.fromEntries(entries.filter(([, value]) => value !== undefined))
  return { ...converted, metadata: metadata as unknown as ObjectMeta }
}

/** Converts the objects of one kind for one request, and asks about each only once. */
class Converter {
  private readonly known: Map<string, KubeObject>

  constructor(
    private readonly conversion: WebhookConversion,
    private readonly endpoint: Endpoint,
    private readonly exchange: Exchange,
  ) {
    this.known = exchange.once('conversions', () => new Map())
  }

  convert(object: KubeObject, apiVersion: string): KubeObject {
    if (object.apiVersion === apiVersion) return object
    this.prepare([object], apiVersion)
    const converted = this.known.get(apiVersion + stringifyJson(unversioned(object)))
    return converted ? withMetadataOf(object, converted) : object
  }

  prepare(objects: readonly KubeObject[], apiVersion: string): void {
    const batch = new Map<string, KubeObject>()
    let length = 0
    for (const object of objects) {
      if (object.apiVersion === apiVersion) continue
      const key = apiVersion + stringifyJson(unversioned(object))
      if (this.known.has(key)) continue
      batch.set(key, object)
      if ((length += key.length) < REVIEW_LENGTH) continue
      this.learn(batch, apiVersion)
      batch.clear()
      length = 0
    }
    this.learn(batch, apiVersion)
  }

  private learn(batch: ReadonlyMap<string, KubeObject>, apiVersion: string): void {
    const objects = [...batch.values()]
    if (!objects[0]) return
    const subject = `conversion webhook for ${kindText(objects[0])}`
    const converted = this.review(objects, apiVersion)
    if (E.isLeft(converted)) throw unclassified(`${subject} failed: ${converted.left}`)
    if (converted.right.length !== batch.size)
      throw unclassified(`${subject} returned ${converted.right.length} objects, expected ${batch.size}`)
    for (const [index, [key, sent]] of [...batch].entries()) {
      const object = readConverted(sent, apiVersion, converted.right[index], index)
      if (E.isLeft(object)) throw unclassified(`${subject} returned invalid ${object.left}`)
      this.known.set(key, object.right)
    }
  }

  private review(objects: readonly KubeObject[], apiVersion: string): E.Either<string, readonly unknown[]> {
    const review = reviewKind('apiextensions.k8s.io', 'ConversionReview', this.conversion.reviewVersions)
    const answer = this.exchange.askOne({
      endpoint: this.endpoint,
      timeoutSeconds: TIMEOUT_SECONDS,
      review: { ...review, response: BLANK_RESPONSE },
      request: { desiredAPIVersion: apiVersion, objects: objects.map(unversioned) },
      turn: 'conversion',
    })
    const response = E.isLeft(answer) ? answer : responseIn(review, answer.right.uid, answer.right.review)
    if (E.isLeft(response)) return response
    const { result, convertedObjects } = response.right
    const status = String(valueAt(result, 'status') ?? '')
    if (status === 'Success') return E.right(Array.isArray(convertedObjects) ? convertedObjects : [])
    return E.left(
      String(valueAt(result, 'message') || `response.result.status was '${status}', not 'Success'`),
    )
  }
}

function viewThrough(converter: Converter, conversion: WebhookConversion, apiVersion: string): View {
  const fromStored = (stored: KubeObject): KubeObject =>
    deepFreeze(conversion.pruned(converter.convert(conversion.defaulted(stored), apiVersion)))
  return {
    fromStored,
    toStored(object) {
      const stored = conversion.pruned(converter.convert(object, conversion.storedAs))
      // The write is answered with what it stored, and by then it is too late to give up.
      fromStored(stored)
      return stored
    },
    prepare: (stored) => converter.prepare(stored.map(conversion.defaulted), apiVersion),
    toVersion: (object, other) => converter.convert(object, other),
  }
}

const withView = (definition: KindDefinition, view: View): KindDefinition => ({
  ...definition,
  rules: { ...definition.rules, view },
})

/** A kind as one request sees it: through its conversion webhook, if it has one that is called. */
export function converting(definition: KindDefinition, exchange: Exchange | undefined): KindDefinition {
  const { conversion, served } = definition
  const endpoint = exchange && conversion && endpointOf(conversion.clientConfig)
  if (!endpoint) return definition
  const converter = new Converter(conversion, endpoint, exchange)
  return withView(definition, viewThrough(converter, conversion, served.apiVersion))
}

/** For the server's own deletes, which can ask nobody: each object stays in the version that it is stored in. */
export const unconverting = (definition: KindDefinition): KindDefinition =>
  definition.conversion
    ? withView(definition, { toStored: (object) => object, fromStored: (stored) => stored })
    : definition
