import * as E from 'fp-ts/lib/Either.js'
import { type Fields, isFields } from '../../../core/objects/json/fields.js'
import { type Kind, versionOf } from '../../../core/objects/object.js'
import { quote } from '../contract/field-error.js'
import { REVIEW_VERSIONS } from '../contract/webhooks.js'

/** The first version that a webhook accepts and the server knows. */
export const reviewKind = (
  group: string,
  kind: string,
  accepted: readonly string[] | null | undefined,
): Kind => ({
  kind,
  apiVersion: `${group}/${accepted?.find((version) => REVIEW_VERSIONS.includes(version)) ?? 'v1'}`,
})

export const isStrict = ({ apiVersion }: Kind): boolean => versionOf(apiVersion) === 'v1'

export const kindText = ({ apiVersion, kind }: Partial<Record<keyof Kind, unknown>>): string =>
  `${String(apiVersion ?? '/')}, Kind=${String(kind ?? '')}`

/** The `response` of a review. Only from version 1 on must it name its kind and the uid. */
export function responseIn(sent: Kind, uid: string, review: Fields): E.Either<string, Fields> {
  const { response } = review
  if (!isFields(response)) return E.left('webhook response was absent')
  if (!isStrict(sent)) return E.right(response)
  if (response.uid !== uid)
    return E.left(`expected response.uid=${quote(uid)}, got ${quote(response.uid ?? '')}`)
  if (kindText(review) === kindText(sent)) return E.right(response)
  return E.left(`expected webhook response of ${kindText(sent)}, got ${kindText(review)}`)
}
