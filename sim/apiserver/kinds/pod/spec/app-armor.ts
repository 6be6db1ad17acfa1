import { jsonEqual, own } from '../../../../../core/objects/json/fields.js'
import type { Labels } from '../../../../../core/objects/object.js'
import type { Container, PodSpec, Profile } from './shapes.js'

const PREFIX = 'container.apparmor.security.beta.kubernetes.io/'

function profileOf(annotation: string | undefined): Profile | undefined {
  if (annotation === 'unconfined') return { type: 'Unconfined' }
  if (annotation === 'runtime/default') return { type: 'RuntimeDefault' }
  const localhostProfile = /^localhost\/(.+)$/.exec(annotation ?? '')?.[1]
  return localhostProfile ? { type: 'Localhost', localhostProfile } : undefined
}

/** A new pod's containers get the profiles that the older AppArmor annotations name. */
export function withAppArmorFields(spec: PodSpec, annotations: Labels | undefined): PodSpec {
  if (!annotations || spec.os?.name === 'windows') return spec
  const withProfile = (container: Container): Container => {
    const { name, securityContext } = container
    const appArmorProfile = profileOf(own(annotations, PREFIX + name))
    const isSettled =
      securityContext?.appArmorProfile || jsonEqual(appArmorProfile, spec.securityContext?.appArmorProfile)
    return !appArmorProfile || isSettled
      ? container
      : { ...container, securityContext: { ...securityContext, appArmorProfile } }
  }
  const initContainers = spec.initContainers?.map(withProfile)
  return {
    ...spec,
    containers: spec.containers?.map(withProfile) ?? null,
    ...(initContainers && { initContainers }),
  }
}
