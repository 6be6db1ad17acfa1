import { groupOf, type Kind } from './object.js'

const BUILT_IN_GROUPS = new Set([
  ...['', 'apps', 'autoscaling', 'batch', 'extensions', 'policy'],
  ...[
    'admissionregistration',
    'apiextensions',
    'apiregistration',
    'certificates',
    'coordination',
    'discovery',
  ]
    .concat([
      'events',
      'flowcontrol.apiserver',
      'internal.apiserver',
      'networking',
      'node',
      'rbac.authorization',
    ])
    .concat(['resource', 'scheduling', 'storage', 'storagemigration'])
    .map((name) => `${name}.k8s.io`),
])

export const isCustomResource = ({ apiVersion }: Kind): boolean => !BUILT_IN_GROUPS.has(groupOf(apiVersion))
