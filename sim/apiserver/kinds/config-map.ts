import { isFields } from '../../../core/objects/json/fields.js'
import { utf8Length } from '../../../core/objects/text/utf8.js'
import { base64Length } from '../../../core/objects/text/base64.js'
import { tooLong } from '../contract/field-error.js'
import { MAX_DATA_BYTES, dataOf, totalBytes, checkImmutable, checkKeys } from './data-map.js'
import type { KindRules } from '../contract/kind-rules.js'
import { checkedBy } from './generic/findings.js'

export const configMapRules: KindRules = {
  validate: checkedBy((found, object, { old, sent }) => {
    const [data, binaryData] = [dataOf(object, 'data'), dataOf(object, 'binaryData')]
    // To this check alone, an empty `binaryData` is not an absent one.
    const compared = isFields(sent?.binaryData) ? { ...object, binaryData } : object
    if (old?.immutable) checkImmutable(found, compared, old, ['data', 'binaryData'])
    checkKeys(found, 'data', data)
    for (const key in binaryData)
      if (Object.hasOwn(data, key))
        found.invalid(`data[${key}]`, key, 'duplicate of key present in binaryData')
    checkKeys(found, 'binaryData', binaryData)
    const bytes = totalBytes(data, utf8Length) + totalBytes(binaryData, base64Length)
    if (bytes > MAX_DATA_BYTES) found.add(tooLong('[]', MAX_DATA_BYTES))
  }),
}
