import { isFields, own, setOwn } from './fields.js'

/**
 * Applies a JSON merge patch (RFC 7386). As in kube-apiserver, and unlike the RFC, maps inside a new list
 * lose their null keys too. The result shares its untouched parts with `target`.
 */
export function mergePatch(target: unknown, patch: unknown): unknown {
  if (Array.isArray(patch)) return patch.map((item) => mergePatch(undefined, item))
  if (!isFields(patch)) return patch
  const base = isFields(target) ? target : {}
  const result: Record<string, unknown> = {}
  for (const key in base) if (own(patch, key) !== null) setOwn(result, key, base[key])
  for (const key in patch) {
    if (patch[key] != null) setOwn(result, key, mergePatch(own(base, key), patch[key]))
  }
  return result
}
