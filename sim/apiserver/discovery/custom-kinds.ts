import { DEFINITION } from '../../../core/objects/definition.js'
import type { KubeObject } from '../../../core/objects/object.js'
import type { ServedKind } from '../../../core/programs/wire.js'
import type { ApiServer } from '../contract/api-server.js'
import { type Names, specOf, statusOf, type Version } from '../crd/definitions/spec.js'

/** A served version of a CRD, with what its definition says about it. */
export interface CustomKind extends ServedKind {
  readonly names: Names
  readonly version: Version
}

export function customKinds(server: ApiServer): readonly CustomKind[] {
  const served = new Map(server.servedKinds().map((kind) => [`${kind.apiVersion} ${kind.plural}`, kind]))
  const { items } = server.handle({ ...DEFINITION, verb: 'list' }).body as { items: readonly KubeObject[] }
  return items.flatMap((definition) => {
    const { group, versions } = specOf(definition)
    const names = statusOf(definition).acceptedNames ?? {}
    return (versions ?? []).flatMap((version) => {
      const kind = served.get(`${group}/${version.name} ${names.plural}`)
      return kind ? [{ ...kind, names, version }] : []
    })
  })
}
