import { type AdmissionPlugin, MODELLED_PLUGINS } from '../../sim/apiserver/contract/admission-plugins.js'
import type { Flags } from './flags.js'

/** The other plugins of kube-apiserver 1.34. Turning one off changes nothing here. */
const UNMODELLED_PLUGINS = `
  AlwaysAdmit AlwaysDeny AlwaysPullImages CertificateSubjectRestriction
  ClusterTrustBundleAttest DenyServiceExternalIPs EventRateLimit ExtendedResourceToleration ImagePolicyWebhook
  LimitPodHardAntiAffinityTopology LimitRanger MutatingAdmissionPolicy NamespaceAutoProvision NamespaceExists
  NodeRestriction OwnerReferencesPermissionEnforcement PodNodeSelector PodTolerationRestriction
  PodTopologyLabels ResourceQuota ServiceAccount ValidatingAdmissionPolicy`
  .trim()
  .split(/\s+/)

const isModelled = (name: string): name is AdmissionPlugin => MODELLED_PLUGINS.some((each) => each === name)

function pluginsIn(flags: Flags, flag: string): readonly string[] {
  const names = flags.list(flag)
  const unknown = names.find((name) => !isModelled(name) && !UNMODELLED_PLUGINS.includes(name))
  if (unknown !== undefined) throw new Error(`--${flag}: plugin ${JSON.stringify(unknown)} is unknown`)
  return names
}

export function disabledPluginsOf(flags: Flags, ignore: (what: string) => void): readonly AdmissionPlugin[] {
  const enabled = pluginsIn(flags, 'enable-admission-plugins')
  const disabled = pluginsIn(flags, 'disable-admission-plugins')
  const both = enabled.filter((name) => disabled.includes(name))
  if (both.length > 0) throw new Error(`admission plugins are both enabled and disabled: ${both.join(', ')}`)
  const missing = enabled.filter((name) => !isModelled(name))
  if (missing.length > 0) ignore(`--enable-admission-plugins=${missing.join()}: not modelled`)
  if (![...enabled, ...disabled].includes('ServiceAccount'))
    ignore('the ServiceAccount admission plugin, which is not disabled: it is not modelled')
  return disabled.filter(isModelled)
}
