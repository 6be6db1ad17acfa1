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

/** By key, in order. Undefined for a value that does not parse. */
function parsedValuesOf(wrapper: KubeObject): (readonly [string, KubeObject[] | undefined])[] {
  const values = Object.entries({ ...(wrapper.data as object), ...(wrapper.binaryData as object) })
  return values
    .sort(([left], [right]) => (left < right ? -1 : 1))
    .map(([key, value]) => {
      const isPlain = wrapper.kind === 'ConfigMap' && valueAt(wrapper.data, key) !== undefined
      const text = isPlain ? String(value) : decodeBase64(String(value), { fatal: true })
      const parsed = text === undefined ? undefined : parseManifests({ file: key, text })
      return [
        key,
        parsed && E.isRight(parsed)
          ? parsed.right.map((each) => mergePatch({}, each) as KubeObject)
          : undefined,
      ]
    })
}

/** Whether the manifest at that place, counted from 1, is not valid. */
export function isIllFormedAt(wrapper: KubeObject, key: string, place: number): boolean {
  const manifest = new Map(parsedValuesOf(wrapper)).get(key)?.[place - 1]
  return !!manifest && !isWellFormed(manifest)
}

function read(wrapper: KubeObject): KubeObject[] | undefined {
  const { namespace, name } = wrapper.metadata
  const mark = {
    metadata: { annotations: { [`${OUR_GROUP}/unwrapped-from`]: `${wrapper.kind}/${namespace}/${name}` } },
  }
  const manifests = parsedValuesOf(wrapper).flatMap(([, each]) => each ?? [undefined])
  return manifests.every((each): each is KubeObject => !!each && isWellFormed(each))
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
