import { valueAt } from '../../../../core/objects/json/fields.js'
import { NO_ERRORS, immutable } from '../../contract/field-error.js'
import type { KindRules } from '../../contract/kind-rules.js'

const scopesOf = (quota: unknown): readonly string[] | undefined =>
  valueAt(quota, 'spec', 'scopes') as readonly string[] | undefined

const asSet = (scopes: readonly string[] = []): string => [...new Set(scopes)].sort().join()

export const resourceQuotaRules: KindRules = {
  validate: (quota, { old }) =>
    !old || asSet(scopesOf(quota)) === asSet(scopesOf(old))
      ? NO_ERRORS
      : [immutable('spec.scopes', scopesOf(quota))],
}
