import { groupKind, groupOf, type KubeObject } from '../objects/object.js'
import { API_GROUP, SECRET_TYPE } from './keys.js'

const SECRET_TYPES = new Set<unknown>([
  SECRET_TYPE,
  'kubernetes.io/service-account-token',
  'bootstrap.kubernetes.io/token',
])

/** Our own objects, and what each cluster makes for itself. Not even a selector that names one gets it. */
export function isNeverSelected(object: KubeObject): boolean {
  const { name, namespace } = object.metadata
  switch (groupKind(object)) {
    case '/ConfigMap':
      return name === 'kube-root-ca.crt'
    case '/Secret':
      return SECRET_TYPES.has(object.type)
    case '/ServiceAccount':
      return name === 'default'
    case '/Service':
    case '/Endpoints':
    case 'discovery.k8s.io/EndpointSlice':
      return name === 'kubernetes' && namespace === 'default'
    case 'apiextensions.k8s.io/CustomResourceDefinition':
      return name.slice(name.indexOf('.') + 1) === API_GROUP
    default:
      return groupOf(object.apiVersion) === API_GROUP
  }
}
