import { isFields, own } from '../objects/json/fields.js'
import { parseJson } from '../objects/json/json-text.js'
import { identityOf, type KubeObject } from '../objects/object.js'
import { SOURCES_ANNOTATION } from './keys.js'

/** Which object on the hub a resource was taken from. One that is deleted and made again has another. */
export interface Source {
  readonly uid: string
  readonly createdAt: string
}

/** By identity. */
export type Sources = ReadonlyMap<string, Source>

const isSource = (value: unknown): value is Source =>
  isFields(value) && typeof value.uid === 'string' && typeof value.createdAt === 'string'

/** Takes uncleaned objects. One that no server gave has no source. */
export function sourcesIn(objects: readonly KubeObject[]): Sources {
  const sources = new Map<string, Source>()
  for (const object of objects) {
    const source = { uid: object.metadata.uid, createdAt: object.metadata.creationTimestamp }
    if (isSource(source)) sources.set(identityOf(object), source)
  }
  return sources
}

/** A list in the order of the resources, so that a part does not name its Secrets. */
export const encodeSources = (resources: readonly KubeObject[], sources: Sources): string =>
  JSON.stringify(resources.map((resource) => sources.get(identityOf(resource)) ?? null))

/** Undefined for a part of release 0.1.0. The hash does not cover the annotation, so damage only loses sources. */
export function decodeSources(part: KubeObject, resources: readonly KubeObject[]): Sources | undefined {
  const text = own(part.metadata.annotations, SOURCES_ANNOTATION)
  if (text === undefined) return undefined
  const listed = parseList(text)
  const sources = new Map<string, Source>()
  if (listed.length !== resources.length) return sources
  for (const [position, resource] of resources.entries()) {
    const source = listed[position]
    if (isSource(source)) sources.set(identityOf(resource), source)
  }
  return sources
}

function parseList(text: string): readonly unknown[] {
  try {
    const value: unknown = parseJson(text)
    return Array.isArray(value) ? value : []
  } catch {
    return []
  }
}
