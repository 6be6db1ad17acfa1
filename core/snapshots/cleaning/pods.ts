import { itemsAt, jsonEqual, valueAt } from '../../objects/json/fields.js'
import type { KubeObject } from '../../objects/object.js'
import { isChosen } from './admission.js'
import { type Place, without } from './places.js'

export const isPod = ({ apiVersion, kind }: KubeObject): boolean => kind === 'Pod' && apiVersion === 'v1'

const TOKEN_VOLUME = /^kube-api-access-[a-z0-9]{5}$/
const TOKEN_PATH = '/var/run/secrets/kubernetes.io/serviceaccount'

/** Admission asks for this odd lifetime so that the server can recognise its tokens. */
const INJECTED_TOKEN = { serviceAccountToken: { expirationSeconds: 3607, path: 'token' } }

const nameOf = (item: unknown): string => String(valueAt(item, 'name'))

/** A volume that is named and mounted as an injected token is, and then its mounts. Else nothing. */
function tokenPlaces({ spec }: KubeObject, name: string): Place[] {
  const places: Place[] = [['spec', 'volumes', ['name', name]]]
  for (const list of ['initContainers', 'containers']) {
    for (const container of itemsAt(spec, list)) {
      for (const mount of itemsAt(container, 'volumeMounts').filter((each) => nameOf(each) === name)) {
        if (valueAt(mount, 'mountPath') !== TOKEN_PATH) return []
        places.push(['spec', list, ['name', nameOf(container)], 'volumeMounts', ['mountPath', TOKEN_PATH]])
      }
    }
  }
  return places
}

const tokenVolumes = ({ spec }: KubeObject): readonly unknown[] =>
  valueAt(spec, 'automountServiceAccountToken') === false
    ? []
    : itemsAt(spec, 'volumes').filter((volume) => TOKEN_VOLUME.test(nameOf(volume)))

/** Where the Pod has what could be an injected token. */
export const possibleTokenPlaces = (pod: KubeObject): Place[] =>
  tokenVolumes(pod).flatMap((volume) => tokenPlaces(pod, nameOf(volume)))

const injectedTokenPlaces = (pod: KubeObject): Place[] =>
  tokenVolumes(pod)
    .filter(
      (volume) =>
        jsonEqual(itemsAt(valueAt(volume, 'projected'), 'sources')[0], INJECTED_TOKEN) ||
        !isChosen(pod, ['spec', 'volumes', ['name', nameOf(volume)]]),
    )
    .flatMap((volume) => tokenPlaces(pod, nameOf(volume)))

export const isDefaultToleration = (toleration: unknown): boolean =>
  ['not-ready', 'unreachable'].some((trouble) =>
    jsonEqual(toleration, {
      key: `node.kubernetes.io/${trouble}`,
      operator: 'Exists',
      effect: 'NoExecute',
      tolerationSeconds: 300,
    }),
  )

/** The list has one owner, so what admission appended to the user's is known only by its looks. */
function withoutAppendedTolerations(pod: KubeObject): KubeObject {
  const tolerations = itemsAt(pod.spec, 'tolerations')
  const chosen = tolerations.findLastIndex((each) => !isDefaultToleration(each)) + 1
  if (chosen === 0 || chosen === tolerations.length || !pod.metadata.managedFields?.length) return pod
  return { ...pod, spec: { ...(pod.spec as object), tolerations: tolerations.slice(0, chosen) } }
}

/** The Pod without its cluster's token and tolerations, and without debug containers, which no new Pod may have. */
export const withoutPodAdditions = (pod: KubeObject): KubeObject =>
  [...injectedTokenPlaces(pod), ['spec', 'ephemeralContainers']].reduce(
    without,
    withoutAppendedTolerations(pod),
  )
