import { type Fields, isContainer, own, valueAt } from '../objects/json/fields.js'
import { amendMetadata, type KubeObject, type ObjectRef } from '../objects/object.js'

// These annotations are stored in revisions and on copies, so they can never change.

/** `ConfigMap/<namespace>/<name>` or `Secret/<namespace>/<name>`: the object that held this one's manifest. */
export const UNWRAPPED_ANNOTATION = 'fleetwright.dev/unwrapped-from'
/** "true" on an object that is placed only because a pod template names it. */
export const DEPENDENCY_ANNOTATION = 'fleetwright.dev/dependency'

export const PROVENANCE_ANNOTATIONS: readonly string[] = [UNWRAPPED_ANNOTATION, DEPENDENCY_ANNOTATION]

export const isDependency = ({ metadata }: KubeObject): boolean =>
  own(metadata.annotations, DEPENDENCY_ANNOTATION) === 'true'

export function wrapperOf({ metadata }: KubeObject): ObjectRef | undefined {
  const [, kind, namespace, name] =
    /^(ConfigMap|Secret)\/([a-z0-9-]+)\/([a-z0-9][a-z0-9.-]*)$/.exec(
      own(metadata.annotations, UNWRAPPED_ANNOTATION) ?? '',
    ) ?? []
  return kind && name ? { apiVersion: 'v1', kind, namespace, name } : undefined
}

const namesSecret = (annotations: unknown): boolean => {
  const wrapper = valueAt(annotations, UNWRAPPED_ANNOTATION)
  return typeof wrapper === 'string' && wrapper.startsWith('Secret/')
}

/** Whether this is an object whose manifest was a Secret's value. */
export const isFromSecret = (object: unknown): boolean =>
  namesSecret(valueAt(object, 'metadata', 'annotations'))

/** Whether an object's values are secret: those of a Secret, and of whatever came out of one. */
export const isConfidential = (object: KubeObject): boolean =>
  (object.kind === 'Secret' && object.apiVersion === 'v1') || isFromSecret(object)

/** The same for the body of a request, which may be a patch of any form. */
export const carriesFromSecret = (body: unknown): boolean =>
  isContainer(body) && (namesSecret(body) || Object.values(body as Fields).some(carriesFromSecret))

/** The object, saying of its way here just what the other does. */
export function withProvenanceOf(other: KubeObject, object: KubeObject): KubeObject {
  const [given, present] = [other.metadata.annotations, object.metadata.annotations]
  if (PROVENANCE_ANNOTATIONS.every((key) => own(given, key) === own(present, key))) return object
  const entries = [
    ...Object.entries(present ?? {}).filter(([key]) => !PROVENANCE_ANNOTATIONS.includes(key)),
    ...Object.entries(given ?? {}).filter(([key]) => PROVENANCE_ANNOTATIONS.includes(key)),
  ]
  if (entries.length > 0) return amendMetadata(object, { annotations: Object.fromEntries(entries) })
  const { annotations, ...metadata } = object.metadata
  return { ...object, metadata }
}
