import type { Labels, ObjectMeta, OwnerReference } from '../../../core/objects/object.js'
import { fitsUtf8 } from '../../../core/objects/text/utf8.js'
import {
  type FieldError,
  NO_ERRORS,
  Verbatim,
  forbidden,
  immutable,
  invalid,
  quote,
  required,
  tooLong,
} from '../contract/field-error.js'
import type { KindDefinition } from '../contract/kind-rules.js'
import {
  dnsLabelObjections,
  dnsSubdomainName,
  labelValueObjections,
  pathSegmentName,
  qualifiedNameObjections,
} from './names.js'

const MAX_ANNOTATION_BYTES = 256 * 1024
const STANDARD_FINALIZERS = ['kubernetes', 'orphan', 'foregroundDeletion']

/** One error for each objection to a value. */
export const objectionsAt = (
  field: string,
  value: unknown,
  objections: readonly string[],
): readonly FieldError[] =>
  objections.length === 0 ? NO_ERRORS : objections.map((objection) => invalid(field, value, objection))

export function validateLabels(labels: Labels | undefined, field: string): readonly FieldError[] {
  const errors: FieldError[] = []
  for (const key in labels) {
    const value = labels[key] ?? ''
    for (const objection of qualifiedNameObjections(key)) errors.push(invalid(field, key, objection))
    for (const objection of labelValueObjections(value)) errors.push(invalid(field, value, objection))
  }
  return errors
}

export function validateAnnotations(annotations: Labels | undefined, field: string): readonly FieldError[] {
  const errors: FieldError[] = []
  let text = ''
  for (const key in annotations) {
    for (const objection of qualifiedNameObjections(key.toLowerCase()))
      errors.push(invalid(field, key, objection))
    text += key + (annotations[key] ?? '')
  }
  if (!fitsUtf8(text, MAX_ANNOTATION_BYTES)) errors.push(tooLong(field, MAX_ANNOTATION_BYTES))
  return errors
}

function validateOwners(owners: readonly OwnerReference[]): readonly FieldError[] {
  const field = 'metadata.ownerReferences'
  const errors: FieldError[] = []
  let controller: string | undefined
  for (const owner of owners) {
    if (!/^([^/]*\/)?[^/]+$/.test(owner.apiVersion ?? '')) {
      errors.push(invalid(`${field}.apiVersion`, owner.apiVersion ?? '', 'version must not be empty'))
    }
    for (const key of ['kind', 'name', 'uid'] as const) {
      if (!owner[key]) errors.push(invalid(`${field}.${key}`, '', 'must not be empty'))
    }
    if (owner.apiVersion === 'v1' && owner.kind === 'Event') {
      errors.push(invalid(field, new Verbatim(owner), '/v1, Kind=Event is disallowed from being an owner'))
    }
    if (!owner.controller) continue
    const name = `${owner.kind}/${owner.name}`
    if (controller !== undefined) {
      const detail = `Only one reference can have Controller set to true. Found "true" in references for ${controller} and ${name}`
      errors.push(invalid(field, new Verbatim(owners), detail))
    }
    controller ??= name
  }
  return errors
}

export const lacksDomain = (finalizer: string): boolean =>
  !finalizer.includes('/') && !STANDARD_FINALIZERS.includes(finalizer)

export const NEEDS_DOMAIN = 'name is neither a standard finalizer name nor is it fully qualified'

function validateFinalizers(finalizers: readonly string[], needDomain: boolean): readonly FieldError[] {
  const field = 'metadata.finalizers'
  const errors = finalizers.flatMap((name) => objectionsAt(field, name, qualifiedNameObjections(name)))
  if (finalizers.includes('orphan') && finalizers.includes('foregroundDeletion')) {
    errors.push(invalid(field, finalizers, 'finalizer orphan and foregroundDeletion cannot be both set'))
  }
  finalizers.forEach((name, index) => {
    if (needDomain && lacksDomain(name)) errors.push(invalid(`${field}[${index}]`, name, NEEDS_DOMAIN))
  })
  return errors
}

function validateIdentity({ rules, served }: KindDefinition, metadata: ObjectMeta): readonly FieldError[] {
  const { name, generateName, namespace } = metadata
  const objections = (text: string, isPrefix: boolean): readonly string[] => {
    const ofKind = (rules.nameRule ?? dnsSubdomainName)(text, isPrefix)
    return ofKind.length > 0 || !rules.nameRule ? ofKind : pathSegmentName(text, isPrefix)
  }
  const errors: FieldError[] = []
  if (generateName) {
    errors.push(...objectionsAt('metadata.generateName', generateName, objections(generateName, true)))
  }
  if (name) errors.push(...objectionsAt('metadata.name', name, objections(name, false)))
  else errors.push(required('metadata.name', 'name or generateName is required'))
  if (namespace) errors.push(...objectionsAt('metadata.namespace', namespace, dnsLabelObjections(namespace)))
  else if (served.namespaced) errors.push(required('metadata.namespace'))
  return errors
}

function validateChange(metadata: ObjectMeta, old: ObjectMeta): readonly FieldError[] {
  const errors: FieldError[] = []
  if (old.deletionTimestamp) {
    const added = [...new Set(metadata.finalizers)].filter((name) => !old.finalizers?.includes(name)).sort()
    const detail = `no new finalizers can be added if the object is being deleted, found new finalizers []string{${added.map(quote).join(', ')}}`
    if (added.length > 0) errors.push(forbidden('metadata.finalizers', detail))
  }
  for (const key of ['uid', 'deletionTimestamp', 'deletionGracePeriodSeconds'] as const) {
    if (metadata[key] !== old[key]) errors.push(immutable(`metadata.${key}`, metadata[key]))
  }
  // A real server runs these checks twice, and lists both results as causes.
  return errors.length > 0 ? errors.concat(errors) : NO_ERRORS
}

/** The checks that every kind shares. With `old`, also what an update may not change. */
export function validateMetadata(
  definition: KindDefinition,
  metadata: ObjectMeta,
  old: ObjectMeta | undefined,
): readonly FieldError[] {
  const { labels, annotations, ownerReferences, finalizers, generation = 0 } = metadata
  const needDomain = !definition.custom && !definition.rules.anyFinalizerName
  const findings = [
    old ? NO_ERRORS : validateIdentity(definition, metadata),
    generation < 0
      ? [invalid('metadata.generation', generation, 'must be greater than or equal to 0')]
      : NO_ERRORS,
    labels === old?.labels ? NO_ERRORS : validateLabels(labels, 'metadata.labels'),
    annotations === old?.annotations ? NO_ERRORS : validateAnnotations(annotations, 'metadata.annotations'),
    ownerReferences ? validateOwners(ownerReferences) : NO_ERRORS,
    finalizers ? validateFinalizers(finalizers, needDomain) : NO_ERRORS,
    old ? validateChange(metadata, old) : NO_ERRORS,
  ]
  return findings.some((errors) => errors.length > 0) ? findings.flat() : NO_ERRORS
}
