import type { Draft, KindRules, Write } from '../../contract/kind-rules.js'

/** For a kind whose `status` subresource changes nothing but the status. */
export const statusAlone: KindRules = {
  resetFields: (subresource) => (subresource ? [['spec'], ['metadata']] : [['status']]),
}

/** Undoes what a status write did to the metadata. The writer still comes to own those fields. */
export function keepMetadata(draft: Draft, { old, subresource }: Write): void {
  if (old && subresource) draft.metadata = { ...old.metadata, managedFields: draft.metadata.managedFields }
}
