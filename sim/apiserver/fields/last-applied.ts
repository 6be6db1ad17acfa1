import { isFields, own } from '../../../core/objects/json/fields.js'
import { parseJson } from '../../../core/objects/json/json-text.js'
import type { KubeObject } from '../../../core/objects/object.js'
import type { ObjectSchema } from '../schema/schema.js'
import { appliedFields } from './applied-fields.js'
import { configProblems } from './check-config.js'
import { compare, touched } from './compare.js'
import { difference, type FieldSet } from './field-set.js'
import { canonicalJson } from './steps.js'

/** The one manager that may move an object from client-side to server-side apply. */
export const KUBECTL = 'kubectl'
const ANNOTATION = 'kubectl.kubernetes.io/last-applied-configuration'
const MAX_ANNOTATIONS_BYTES = 256 * 1024

function lastApplied(object: KubeObject): unknown {
  try {
    return parseJson(own(object.metadata.annotations, ANNOTATION) ?? 'null')
  } catch {
    return undefined
  }
}

/** What client-side apply set and nobody has changed since. kubectl takes these without a conflict. */
export function clientSideFields(schema: ObjectSchema, live: KubeObject): FieldSet {
  const last = lastApplied(live)
  if (!isFields(last) || last.apiVersion !== live.apiVersion) return undefined
  if (configProblems(schema, last).length > 0) return undefined
  return difference(appliedFields(schema, last), touched(compare(schema, last, live)))
}

function withoutAnnotation(object: KubeObject): KubeObject {
  if (own(object.metadata?.annotations, ANNOTATION) === undefined) return object
  const others = Object.entries(object.metadata.annotations ?? {}).filter(([key]) => key !== ANNOTATION)
  return { ...object, metadata: { ...object.metadata, annotations: Object.fromEntries(others) } }
}

/** Keeps the annotation current, so that client-side apply can take over again. It goes if it cannot fit. */
export function refreshLastApplied(object: KubeObject, config: KubeObject): KubeObject {
  if (!own(object.metadata.annotations, ANNOTATION)) return object
  const text = `${canonicalJson(withoutAnnotation(config))}\n`
  const annotations = { ...object.metadata.annotations, [ANNOTATION]: text }
  const sizeBytes = new TextEncoder().encode(Object.entries(annotations).flat().join('')).length
  if (sizeBytes > MAX_ANNOTATIONS_BYTES) return withoutAnnotation(object)
  return { ...object, metadata: { ...object.metadata, annotations } }
}
