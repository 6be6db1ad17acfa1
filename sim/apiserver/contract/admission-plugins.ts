/** The admission plugins of kube-apiserver that are modelled. All are on unless a server is told otherwise. */
export const MODELLED_PLUGINS = [
  'CertificateApproval',
  'CertificateSigning',
  'DefaultIngressClass',
  'DefaultStorageClass',
  'DefaultTolerationSeconds',
  'MutatingAdmissionWebhook',
  'NamespaceLifecycle',
  'PersistentVolumeClaimResize',
  'PodSecurity',
  'Priority',
  'RuntimeClass',
  'StorageObjectInUseProtection',
  'TaintNodesByCondition',
  'ValidatingAdmissionWebhook',
] as const

export type AdmissionPlugin = (typeof MODELLED_PLUGINS)[number]
