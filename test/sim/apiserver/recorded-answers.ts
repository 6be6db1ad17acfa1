/** Replaces `$2.uid` with the `metadata.uid` of the answer to step 2, and likewise for other keys. */
export const resolveRequest = (request, answers) =>
  JSON.parse(
    JSON.stringify(request).replace(/\$(\d+)\.(\w+)/g, (_, step, key) => answers[step].body.metadata[key]),
  )

const GENERATED = ['resourceVersion', 'creationTimestamp', 'deletionTimestamp', 'time', 'continue']

/** An answer without the values that differ from run to run. */
export const comparable = ({ status, body, warnings }) =>
  JSON.parse(
    JSON.stringify({ status, body, warnings }, (key, value) =>
      GENERATED.includes(key) && value ? '<set>' : value,
    )
      .replace(/[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g, '<uid>')
      .replace(/Key: \/\w+/g, 'Key: /<prefix>')
      .replace(/(record \(|precondition \(|current: )\d+/g, '$1<version>'),
  )
