import * as E from 'fp-ts/lib/Either.js'
import { isFields, jsonEqual, valueAt } from '../../../../core/objects/json/fields.js'
import type { KubeObject } from '../../../../core/objects/object.js'
import { compileLabelSelector, formatSelector } from '../../../../core/objects/selectors.js'
import type { ScaleRules } from '../../contract/kind-rules.js'

/** The usual rule for generations. */
export const specChanged = (next: KubeObject, old: KubeObject): boolean => !jsonEqual(next.spec, old.spec)

/** The rule for generations of a kind whose content is not gathered under `spec`. */
export function contentChanged(next: KubeObject, old: KubeObject): boolean {
  const keys = Object.keys({ ...next, ...old }).filter((key) => key !== 'metadata' && key !== 'status')
  return keys.some((key) => !jsonEqual(next[key], old[key]))
}

/** A selectable field that is read from a path. `absent` stands in for a value that is left out. */
export const fieldAt =
  (path: string, absent = ''): ((object: KubeObject) => string) =>
  (object) =>
    String(valueAt(object, ...path.split('.')) ?? absent)

/** Selectable fields whose names are their paths. */
export const fieldsAt = (...paths: readonly string[]): ReadonlyMap<string, (object: KubeObject) => string> =>
  new Map(paths.map((path) => [path, fieldAt(path)]))

export const workloadScale: ScaleRules = {
  specReplicasPath: ['spec', 'replicas'],
  statusReplicasPath: ['status', 'replicas'],
  selector(object) {
    const selector = valueAt(object, 'spec', 'selector')
    const compiled = compileLabelSelector(isFields(selector) ? selector : {})
    return E.isRight(compiled) ? formatSelector(compiled.right) : undefined
  },
}
