import * as E from 'fp-ts/lib/Either.js'
import { parseManifests } from '../../../../core/documents/manifests.js'
import { isFields, valueAt } from '../../../../core/objects/json/fields.js'
import { mergePatch } from '../../../../core/objects/json/merge-patch.js'
import { groupKind, type KubeObject } from '../../../../core/objects/object.js'
import { decodeBase64 } from '../../../../core/objects/text/base64.js'
import { annotationOf, DEFINITION, kindDefinedBy, OUR_GROUP } from './marks.js'
import type { Inspection } from '../../invariant.js'

export const cameOutOfSecret = (object: unknown): boolean =>
  !!annotationOf(object, 'unwrapped-from')?.startsWith('Secret/')

function isWellFormed({
  apiVersion,
  kind,
  metadata: { name, namespace, labels, annotations },
}: KubeObject): boolean {
  return (
    /^([a-z0-9][a-z0-9.-]*\/)?[a-z][a-z0-9-]* [A-Za-z][A-Za-z0-9-]*$/.test(`${apiVersion} ${kind}`) &&
    !/^\.\.?$|[/%]/.test(name) &&
    /^([a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?)?$/.test(namespace ?? '') &&
    [labels ?? {}, annotations ?? {}].every(
      (map) => isFields(map) && Object.values(map).every((x) => typeof x === 'string'),
    )
  )
}

function read(wrapper: KubeObject): KubeObject[] | undefined {
  const { namespace, name } = wrapper.metadata
  const mark = {
    metadata: { annotations: { [`${OUR_GROUP}/unwrapped-from`]: `${wrapper.kind}/${namespace}/${name}` } },
  }
  const manifests: KubeObject[] = []
  const values = Object.entries({ ...(wrapper.data as object), ...(wrapper.binaryData as object) })
  for (const [key, value] of values.sort(([left], [right]) => (left < right ? -1 : 1))) {
    const isPlain = wrapper.kind === 'ConfigMap' && valueAt(wrapper.data, key) !== undefined
    const text = isPlain ? String(value) : decodeBase64(String(value), { fatal: true })
    const parsed = text === undefined ? undefined : parseManifests({ file: key, text })
    if (!parsed || E.isLeft(parsed)) return undefined
    manifests.push(...parsed.right.map((manifest) => mergePatch({}, manifest) as KubeObject))
  }
  return manifests.every(isWellFormed)
    ? manifests.map((each) => mergePatch(each, mark) as KubeObject)
    : undefined
}

/** By a version's metadata, which each read of that version shares. */
const parsed = new WeakMap<object, KubeObject[] | undefined>()

/** The manifests in a ConfigMap or Secret, each saying so. Undefined if one of them is not valid. */
export function manifestsIn(wrapper: KubeObject): readonly KubeObject[] | undefined {
  if (!parsed.has(wrapper.metadata)) parsed.set(wrapper.metadata, read(wrapper))
  return parsed.get(wrapper.metadata)
}

/** A manifest where it belongs. `beside` are the other manifests of its placement, whose namespace is `home`. */
export function located(
  manifest: KubeObject,
  wrapper: KubeObject,
  beside: readonly KubeObject[],
  home: string | undefined,
  fleet: Inspection,
): KubeObject {
  const named = manifest.metadata.namespace || undefined
  const definition = beside.find(
    (x) => groupKind(x) === groupKind(DEFINITION) && kindDefinedBy(x) === groupKind(manifest),
  )
  const others =
    named || home
      ? []
      : fleet
          .clusters()
          .map(({ name }) => name)
          .sort()
  const served = [fleet.hub, ...others]
    .flatMap((name) => fleet.server(name).servedKinds())
    .find((kind) => kind.kind === manifest.kind && groupKind(kind) === groupKind(manifest))
  const isNamespaced = definition
    ? valueAt(definition.spec, 'scope') !== 'Cluster'
    : (served?.namespaced ?? !!(named ?? home))
  const namespace = isNamespaced ? (named ?? wrapper.metadata.namespace) : null
  return mergePatch(manifest, { metadata: { namespace } }) as KubeObject
}
