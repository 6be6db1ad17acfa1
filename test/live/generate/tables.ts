import type { KindRow } from '../../../sim/apiserver/schema/table.js'
import { rawClient } from '../servers/http-client.js'
import { findProgram } from '../servers/programs.js'
import { startRealServers } from '../servers/real-servers.js'
import { defaultRolesFile, defaultRolesModule } from './default-roles.js'
import { definitionRows } from './definitions.js'
import { type Documents, fetchDocuments, kubernetesVersion } from './documents.js'
import { typedKindsModule } from './typed-kinds.js'
import { type GoStructs, readGoStructs } from './go-structs.js'
import { mergeRulesFile, mergeRulesModule } from './merge-rules.js'

export const tableFolder = new URL('../../../sim/apiserver/schema/', import.meta.url)

/** Starts a real server, and returns the text of each generated module by its path from `tableFolder`. */
export async function generateTables(): Promise<Map<string, string>> {
  const goStructs = readGoStructs(findProgram('kube-apiserver'))
  const { servers, stop } = await startRealServers(['source'])
  const client = rawClient(servers[0]!)
  try {
    const documents = await fetchDocuments(client)
    const definitions = definitionRows(documents.schemas, goStructs)
    return new Map([
      [mergeRulesFile, mergeRulesModule(header, kindRows(documents), definitions)],
      [defaultRolesFile, header + (await defaultRolesModule(client))],
      ['kinds.generated.ts', kindsModule(documents)],
      [
        'definitions.generated.ts',
        textTable('definitionRows', 'The JSON of a `DefinitionRow`, by OpenAPI name.', definitions),
      ],
      ['discovery.generated.ts', discoveryModule(documents)],
      ['protobuf.generated.ts', protobufModule([...definitions.keys()], goStructs)],
      [
        '../../../core/kinds/kinds.generated.ts',
        header + typedKindsModule(kindRows(documents), documents.schemas, goStructs),
      ],
    ])
  } finally {
    client.close()
    await stop()
  }
}

const header = `// Written by \`npm run generate:kinds\` from kube-apiserver ${kubernetesVersion}. Do not edit.\n`

function kindsModule(documents: Documents): string {
  const rows = kindRows(documents).map((row) => `  ${JSON.stringify(row)},\n`)
  return `${header}import type { KindRow } from './table.js'\n\nexport const kindRows: readonly KindRow[] = [\n${rows.join('')}]\n`
}

function kindRows({ resourceLists, schemas }: Documents): KindRow[] {
  const definitions = new Map<string, string>()
  for (const [name, schema] of schemas) {
    for (const { group, version, kind } of schema['x-kubernetes-group-version-kind'] ?? []) {
      definitions.set(`${group ? `${group}/` : ''}${version}/${kind}`, name)
    }
  }
  return [...resourceLists.values()].flatMap(({ groupVersion, resources }) =>
    resources
      .filter(({ name }) => !name.includes('/'))
      .map(({ name, kind, singularName, namespaced, verbs, shortNames = [], categories = [] }) => {
        const definition = definitions.get(`${groupVersion}/${kind}`)
        if (!definition) throw new Error(`OpenAPI has no definition of ${groupVersion}/${kind}`)
        const below = resources.filter((other) => other.name.startsWith(`${name}/`))
        return {
          apiVersion: groupVersion,
          kind,
          plural: name,
          singular: singularName,
          namespaced,
          verbs: verbs.toSorted(),
          subresources: below.map((other) => other.name.slice(name.length + 1)),
          shortNames,
          categories,
          definition,
        }
      }),
  )
}

function discoveryModule({ groupList, resourceLists }: Documents): string {
  const sorted = [...resourceLists].map(([path, list]): [string, unknown] => [
    path,
    {
      ...list,
      resources: list.resources.map((resource) => ({ ...resource, verbs: resource.verbs.toSorted() })),
    },
  ])
  const comment = 'The JSON that a server without CRDs answers, by path: `/apis` and each group version.'
  return textTable('discoveryDocuments', comment, new Map([['/apis', groupList], ...sorted]))
}

function protobufModule(names: readonly string[], goStructs: GoStructs): string {
  const rows = names.map((name): [string, unknown] => {
    const fields = goStructs(name) ?? []
    const lost = fields.find((field) => field.numbers.length === 0 && !/^(kind|apiVersion)$/.test(field.name))
    if (lost) throw new Error(`${name}.${lost.name} has no protobuf number`)
    return [name, fields.map(({ numbers }) => numbers)]
  })
  const comment =
    'For each field of a `DefinitionRow`, in order, the path of protobuf numbers that leads to it.'
  return textTable('protobufNumbers', comment, new Map(rows))
}

/** Rows are kept as text, which costs the compiler nothing and is parsed only when it is needed. */
function textTable(name: string, comment: string, rows: ReadonlyMap<string, unknown>): string {
  const quote = (text: string) => `'${text.replace(/[\\']/g, '\\$&')}'`
  const lines = [...rows].map(([key, row]) => `  ${quote(key)}: ${quote(JSON.stringify(row))},\n`)
  return `${header}\n/** ${comment} */\nexport const ${name}: Readonly<Record<string, string>> = {\n${lines.join('')}}\n`
}
