import { own } from '../../../core/objects/json.js'
import type { KindRules } from './rules.js'

const ENFORCE = 'kubernetes.io/enforce-mountable-secrets'

export const serviceAccountRules: KindRules = {
  prepare(draft) {
    const secrets = draft.secrets as readonly { readonly name?: string }[] | undefined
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
