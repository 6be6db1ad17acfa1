import { compareText, isFields } from '../../../core/objects/json/fields.js'
import { describeRef, type KubeObject } from '../../../core/objects/object.js'
import { decodeBase64, encodeBase64 } from '../../../core/objects/text/base64.js'

type Holdings = readonly (readonly [cluster: string, objects: readonly KubeObject[]])[]
type Change = (text: string) => string

/** A shorter one may turn up by chance, so where it stands says nothing. */
const MIN_TRACED_LENGTH = 8

function changed(value: unknown, change: Change): unknown {
  if (typeof value === 'string') return change(value)
  if (Array.isArray(value)) return value.map((item) => changed(item, change))
  if (!isFields(value)) return value
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, changed(each, change)]))
}

function withTexts(object: KubeObject, change: Change): KubeObject {
  if (object.kind !== 'Secret' || !object['data']) return changed(object, change) as KubeObject
  const data = changed(object['data'], (encoded) => {
    const text = decodeBase64(encoded) ?? ''
    return change(text) === text ? encoded : encodeBase64(change(text))
  })
  return { ...(changed(object, change) as KubeObject), data }
}

/**
 * Replaces what `randomText` gave. Each stands for the first object that holds it, so that two objects
 * which share a password in one run must share one in the other.
 */
export function withoutRandomTexts(holdings: Holdings, texts: readonly string[]): Holdings {
  if (texts.length === 0) return holdings
  const pattern = new RegExp(texts.toSorted((left, right) => right.length - left.length).join('|'), 'g')
  const homes = new Map<string, string>()
  for (const [cluster, objects] of holdings) {
    for (const object of objects) {
      const { generateName, name } = object.metadata
      const known = { ...object, metadata: { ...object.metadata, name: generateName ?? name } }
      const home = `${describeRef(known)} in ${cluster}`.replace(pattern, '*')
      withTexts(object, (text) => {
        for (const [found] of text.matchAll(pattern))
          if (compareText(home, homes.get(found) ?? home) <= 0) homes.set(found, home)
        return text
      })
    }
  }
  const standIn = (found: string): string =>
    found.length < MIN_TRACED_LENGTH ? '(random)' : `(random, as in ${homes.get(found)})`
  return holdings.map(([cluster, objects]) => [
    cluster,
    objects.map((object) => withTexts(object, (text) => text.replace(pattern, standIn))),
  ])
}
