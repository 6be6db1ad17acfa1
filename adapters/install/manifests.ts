import { Document, visit } from 'yaml'
import { placementCrds } from '../../core/placement/api/crds.js'
import type { KubeObject } from '../../core/objects/object.js'
import { SYSTEM_NAMESPACE } from '../../core/snapshots/keys.js'
import { hubGrants, memberGrants, type Placeable } from './rbac.js'
import { labelsOf, workloadOf } from './workload.js'

const NAME = 'fleetwright'

interface Installation {
  readonly namespace: string
  readonly placeable: readonly Placeable[]
}

export const namespaceNamed = (name: string): KubeObject => ({
  apiVersion: 'v1',
  kind: 'Namespace',
  metadata: { name },
})

export const accountNamed = (name: string, namespace: string, application: string = NAME): KubeObject => ({
  apiVersion: 'v1',
  kind: 'ServiceAccount',
  metadata: { name, namespace, labels: labelsOf(application) },
})

/** Everything for the hub, in the order in which to apply it. */
export function hubManifests({ namespace, placeable }: Installation, image: string): KubeObject[] {
  const account = accountNamed(NAME, namespace)
  return [
    ...placementCrds,
    // With the snapshots' namespace in place, the controller needs no right to create one.
    ...[...new Set([namespace, SYSTEM_NAMESPACE])].map(namespaceNamed),
    account,
    ...hubGrants(account, placeable),
    ...workloadOf({ name: NAME, namespace, image }),
  ]
}

/** The account as which the hub's controller acts on a member. */
export function memberManifests({ namespace, placeable }: Installation): KubeObject[] {
  const account = accountNamed(`${NAME}-member`, namespace)
  return [namespaceNamed(namespace), account, ...memberGrants(account, placeable)]
}

/** kubectl reads YAML 1.1, in which `no` is a boolean, and has its own ideas of what is a number. */
function documentOf(object: KubeObject): string {
  const document = new Document(object, { version: '1.1', aliasDuplicateObjects: false })
  visit(document, {
    Scalar(_, node) {
      if (typeof node.value === 'string' && !/^[a-z/]/i.test(node.value)) node.type = 'QUOTE_DOUBLE'
    },
  })
  return document.toString({ lineWidth: 0, directives: false })
}

export const toYaml = (objects: readonly KubeObject[]): string => objects.map(documentOf).join('---\n')
