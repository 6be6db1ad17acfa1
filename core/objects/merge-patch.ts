import { isFields, own, setOwn } from './json.js'

/** Applies a JSON merge patch (RFC 7386). The result shares its untouched parts with `target`. */
export function mergePatch(target: unknown, patch: unknown): unknown {
  if (!isFields(patch)) return patch
  const base = isFields(target) ? target : {}
  const result: Record<string, unknown> = {}
  for (const key in base) if (own(patch, key) !== null) setOwn(result, key, base[key])
  for (const key in patch) {
    if (patch[key] != null) setOwn(result, key, mergePatch(own(base, key), patch[key]))
  }
  return result
}
