import { own } from '../../../core/objects/json/fields.js'
import type { KindRules } from '../contract/kind-rules.js'

type References = readonly { readonly name?: string }[] | undefined

const ENFORCE = 'kubernetes.io/enforce-mountable-secrets'

export const serviceAccountRules: KindRules = {
  // The list is keyed by name, which has no default here.
  isUntrackable: ({ secrets }) => !!(secrets as References)?.some(({ name }) => !name),
  prepare(draft) {
    const secrets = draft.secrets as References
    // An account can only name Secrets of its own namespace, so the rest of a reference is dropped.
    if (secrets) draft.secrets = secrets.map(({ name }) => (name ? { name } : {}))
  },
  warnings: ({ metadata }, { old }) =>
    own(metadata.annotations, ENFORCE) !== undefined && own(old?.metadata.annotations, ENFORCE) === undefined
      ? [
          `metadata.annotations[${ENFORCE}]: deprecated in v1.32+; prefer separate namespaces to isolate access to mounted secrets`,
        ]
      : [],
}
