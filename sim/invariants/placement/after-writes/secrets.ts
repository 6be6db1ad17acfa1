import { isContainer, isFields, itemsAt, valueAt } from '../../../../core/objects/json/fields.js'
import { stringifyJson } from '../../../../core/objects/json/json-text.js'
import { describeRef, groupKind, type KubeObject } from '../../../../core/objects/object.js'
import { decodeBase64 } from '../../../../core/objects/text/base64.js'
import type { BuiltInInvariant } from '../../invariant.js'
import { isPart, ownerUidOf } from '../model/revisions.js'
import { placementInvariant } from '../past/placement-invariant.js'
import { cameOutOfSecret, manifestsIn } from '../model/unwrapping.js'

/** Shorter values, and plain words, also occur by chance. */
const isTelling = (value: string): boolean => value.length >= 8 && value.length <= 256 && /\d/.test(value)
const MAX_VALUES = 200

const isSecret = (object: KubeObject): boolean => groupKind(object) === '/Secret'

const textsIn = (value: unknown): string[] =>
  typeof value === 'string' ? [value] : isContainer(value) ? Object.values(value).flatMap(textsIn) : []

/** The values in the manifests that a Secret holds, other than what says which objects they are. */
function wrappedValuesIn(secret: KubeObject): string[] {
  const manifests = manifestsIn(secret) ?? []
  const names = manifests.map(
    ({ apiVersion, kind, metadata }) => `${apiVersion} ${kind} ${metadata.namespace}/${metadata.name}`,
  )
  const values = manifests.flatMap(({ metadata, ...content }) => textsIn(content))
  return values.filter((value) => isTelling(value) && !names.some((name) => name.includes(value)))
}

function valuesIn({ data }: KubeObject): string[] {
  return Object.values(isFields(data) ? data : {}).flatMap((encoded) => {
    const plain = decodeBase64(String(encoded))
    return plain !== undefined && isTelling(plain) ? [plain, String(encoded)] : []
  })
}

/** A Secret's values reach no other object and no log, unless somebody else has put them outside a Secret too. */
export const secretsStaySecret: BuiltInInvariant = placementInvariant('secrets-stay-secret', ({ fleet }) => {
  const values = new Set<string>()
  const isPublic = (value: string): boolean =>
    fleet.clusters().some(({ name }) => name.includes(value)) ||
    published.some((object) => stringifyJson(object).includes(value))
  /** What users have written outside Secrets. */
  const published: KubeObject[] = []
  const leaks = (text: string): boolean =>
    [...values].some((value) => text.includes(value) && !(isPublic(value) && values.delete(value)))
  return {
    observe: (happening) =>
      happening.type === 'log' &&
      happening.actor === 'controllers' &&
      leaks(happening.message + stringifyJson(happening.fields ?? {}))
        ? "a log line has a Secret's value"
        : undefined,
    afterWrite({ cluster, actor, before, after }) {
      if (!after) return undefined
      if (isSecret(after)) {
        if (ownerUidOf(after) === undefined && values.size < MAX_VALUES)
          for (const value of [...valuesIn(after), ...wrappedValuesIn(after)]) values.add(value)
        if (actor === 'user') published.push({ ...after, data: undefined })
        return actor === 'controllers' && leaks(stringifyJson(after.metadata))
          ? `the metadata of ${describeRef(after)} in ${cluster} has a Secret's value`
          : undefined
      }
      if (actor === 'user') published.push(after)
      if (actor !== 'controllers') return undefined
      // A copy of what came out of a Secret is where its values belong, even as it loses its marks.
      if (cluster !== fleet.hub && [before, after].some(cameOutOfSecret)) return undefined
      const holdsSecret =
        isPart(after) &&
        itemsAt(after.spec, 'resources').some(
          (each) => cameOutOfSecret(each) || (isSecret(each as KubeObject) && valueAt(each, 'data')),
        )
      return holdsSecret || (values.size > 0 && leaks(stringifyJson(after)))
        ? `${describeRef(after)} in ${cluster} has a Secret's value`
        : undefined
    },
  }
})
