import { itemsAt, valueAt } from '../../../core/objects/json/fields.js'
import { DEFINITION } from '../../../core/objects/definition.js'
import { groupKind, groupOf, type Kind, type KubeObject } from '../../../core/objects/object.js'
import { describeUnknown } from '../../../core/objects/text/nearest.js'
import { Catalog } from '../../apiserver/catalog/catalog.js'

export const isDefinition = (object: KubeObject): boolean => groupKind(object) === groupKind(DEFINITION)

const textAt = (crd: KubeObject, ...path: string[]): string => String(valueAt(crd.spec, ...path))

/** `Database.example.com`. */
export const kindDefinedBy = (crd: KubeObject): string =>
  `${textAt(crd, 'names', 'kind')}.${textAt(crd, 'group')}`

export const defines = (crd: KubeObject, { apiVersion, kind }: Kind): boolean =>
  kindDefinedBy(crd) === `${kind}.${groupOf(apiVersion)}`

/** As kubectl and routing tables write kinds: `db`, `databases.example.com`, `example.com/v1/Database`. */
function spellingsOf(names: readonly string[], group: string, versions: readonly string[]): string[] {
  const qualified = (name: string): string[] => [
    ...[name, `${name}.${group}`, `${group}/${name}`],
    ...versions.flatMap((version) => [`${name}.${version}.${group}`, `${group}/${version}/${name}`]),
  ]
  return names.flatMap(qualified).map((each) => each.toLowerCase().replace(/^\//, ''))
}

function isNamed(crd: KubeObject, written: string): boolean {
  const names = Object.entries(valueAt(crd.spec, 'names') ?? {})
    .filter(([key]) => ['kind', 'plural', 'singular', 'shortNames'].includes(key))
    .flatMap(([, value]) => value as string | string[])
  const versions = itemsAt(crd.spec, 'versions').map((version) => String(valueAt(version, 'name')))
  return spellingsOf(names, textAt(crd, 'group'), versions).includes(written.toLowerCase())
}

const isBuiltIn = (written: string): boolean =>
  new Catalog()
    .all()
    .some(({ served: { apiVersion, kind } }) =>
      spellingsOf([kind, `${kind}s`], groupOf(apiVersion), apiVersion.split('/').slice(-1)).includes(
        written.toLowerCase(),
      ),
    )

/** The one custom kind that the text names, as `kindDefinedBy` writes it. Throws if there is none. */
export function resolveKind(written: string, crds: readonly KubeObject[]): string {
  const [kind, ...others] = new Set(crds.filter((crd) => isNamed(crd, written)).map(kindDefinedBy))
  if (kind !== undefined && others.length === 0) return kind
  const quoted = JSON.stringify(written)
  if (kind !== undefined)
    throw new Error(`cannot vary ${quoted}: it is ambiguous; write ${[kind, ...others].join(' or ')}`)
  if (isBuiltIn(written))
    throw new Error(`cannot vary ${quoted}: it is a built-in kind, and edits are made from a CRD's schema`)
  const names = crds.map((crd) => (written.includes('.') ? kindDefinedBy(crd) : textAt(crd, 'names', 'kind')))
  throw new Error(
    `cannot vary ${quoted}: the scenario applies no CRD for it, and none of its controllers defines it (${describeUnknown('kind', written, [...new Set(names)])})`,
  )
}
