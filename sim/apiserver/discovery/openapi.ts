import { type Fields, isFields } from '../../../core/objects/json/fields.js'
import { groupOf, type Kind, versionOf } from '../../../core/objects/object.js'
import type { ApiServer } from '../contract/api-server.js'
import { kindRows } from '../schema/kinds.generated.js'
import type { KindRow } from '../schema/table.js'
import { type CustomKind, customKinds } from './custom-kinds.js'
import { referenceTo, Schemas } from './openapi-schemas.js'
import { META } from '../schema/built-in.js'

type Described = KindRow | CustomKind

const GVK = 'x-kubernetes-group-version-kind'
const TEXT = { type: 'string' }
const WRITE_PARAMETERS = ['dryRun', 'fieldManager', 'fieldValidation'].map((name) => ({
  name,
  in: 'query',
  schema: TEXT,
}))
const PATCH_TYPES = ['apply-patch+yaml', 'json-patch+json', 'merge-patch+json']

const rootOf = ({ apiVersion }: Kind): string => `${groupOf(apiVersion) ? 'apis' : 'api'}/${apiVersion}`

const gvkOf = ({ apiVersion, kind }: Kind): Fields => ({
  group: groupOf(apiVersion),
  version: versionOf(apiVersion),
  kind,
})

/** Returns the name under which the kind's schema was added. */
function addSchema(schemas: Schemas, kind: Described): string {
  if ('definition' in kind) {
    schemas.struct(kind.definition)
    schemas.byName.set(kind.definition, { ...schemas.byName.get(kind.definition), [GVK]: [gvkOf(kind)] })
    return kind.definition
  }
  const name = [...groupOf(kind.apiVersion).split('.').reverse(), versionOf(kind.apiVersion), kind.kind].join(
    '.',
  )
  const declared = kind.version.schema?.openAPIV3Schema
  const schema = isFields(declared) ? declared : { type: 'object' }
  const properties = {
    ...(isFields(schema.properties) && schema.properties),
    apiVersion: TEXT,
    kind: TEXT,
    metadata: schemas.struct(`${META}.ObjectMeta`),
  }
  schemas.byName.set(name, { ...schema, properties, [GVK]: [gvkOf(kind)] })
  return name
}

function pathsOf(kind: Described, schemaName: string): [string, Fields][] {
  const content = { 'application/json': { schema: referenceTo(schemaName) } }
  const operation = (verb: string, method: string, details: Fields = {}): Fields => {
    const responses = { 200: { description: 'OK', ...(verb !== 'list' && verb !== 'delete' && { content }) } }
    const action = verb === 'list' ? verb : method
    const described = { ...details, responses, 'x-kubernetes-action': action, [GVK]: gvkOf(kind) }
    return kind.verbs.includes(verb) ? { [method]: described } : {}
  }
  const write = { parameters: WRITE_PARAMETERS, requestBody: { content } }
  const patchTypes = 'definition' in kind ? [...PATCH_TYPES, 'strategic-merge-patch+json'] : PATCH_TYPES
  const patches = Object.fromEntries(patchTypes.map((type) => [`application/${type}`, { schema: {} }]))
  const inPath = (...names: string[]): readonly Fields[] =>
    [...(kind.namespaced ? ['namespace'] : []), ...names].map((name) => ({
      name,
      in: 'path',
      required: true,
      schema: TEXT,
    }))
  const collection = `/${rootOf(kind)}${kind.namespaced ? '/namespaces/{namespace}' : ''}/${kind.plural}`
  const object = {
    ...operation('get', 'get'),
    ...operation('update', 'put', write),
    ...operation('patch', 'patch', { ...write, requestBody: { content: patches } }),
    ...operation('delete', 'delete'),
  }
  return [
    [
      collection,
      { parameters: inPath(), ...operation('list', 'get'), ...operation('create', 'post', write) },
    ],
    [`${collection}/{name}`, { parameters: inPath('name'), ...object }],
  ]
}

/** The OpenAPI 3 document of a root such as `apis/apps/v1`, or for the empty root their index. */
export function openApiDocument(server: ApiServer, root: string): Fields | undefined {
  const all = [...kindRows, ...customKinds(server)]
  if (root === '') {
    return {
      paths: Object.fromEntries(
        all.map(rootOf).map((path) => [path, { serverRelativeURL: `/openapi/v3/${path}` }]),
      ),
    }
  }
  const schemas = new Schemas()
  const paths = all
    .filter((kind) => rootOf(kind) === root)
    .flatMap((kind) => pathsOf(kind, addSchema(schemas, kind)))
  if (paths.length === 0) return undefined
  return {
    openapi: '3.0.0',
    info: { title: 'Kubernetes', version: '1.34' },
    paths: Object.fromEntries(paths),
    components: { schemas: Object.fromEntries(schemas.byName) },
  }
}
