import { valueAt } from '../../../core/objects/json/fields.js'
import type { KubeObject } from '../../../core/objects/object.js'
import type { RawClient } from '../servers/http-client.js'

export const defaultRolesFile = '../access/default-roles.generated.ts'

const KINDS = ['ClusterRole', 'ClusterRoleBinding', 'Role', 'RoleBinding']

const textList = (name: string, comment: string, texts: readonly string[]) =>
  `\n/** ${comment} */\nexport const ${name}: readonly string[] = [\n${texts.map((text) => `  '${text.replace(/[\\']/g, '\\$&')}',\n`).join('')}]\n`

/** Every role and binding of a server on which no controller has run. */
export async function defaultRolesModule(client: RawClient): Promise<string> {
  const shapes: string[] = []
  const rows: string[] = []
  for (const kind of KINDS) {
    const { body } = await client.request('GET', `/apis/rbac.authorization.k8s.io/v1/${kind.toLowerCase()}s`)
    for (const { metadata, ...content } of valueAt(body, 'items') as KubeObject[]) {
      const { namespace = '', name, labels, annotations, managedFields } = metadata
      const shape = JSON.stringify([kind, { labels, annotations }, managedFields![0]!.fieldsV1])
      if (!shapes.includes(shape)) shapes.push(shape)
      rows.push(JSON.stringify([shapes.indexOf(shape), namespace, name, content]))
    }
  }
  return (
    textList('defaultRoleShapes', 'The JSON of each `Shape`.', shapes) +
    textList('defaultRoleRows', 'The JSON of each `Row`.', rows)
  )
}
