import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Answer, Content, Document } from "../../functions/features/openapi/schema.ts";
import { Fields, Shape } from "./fields.tsx";
import type { Entry } from "./outline.ts";
import { Prose } from "./prose.tsx";

interface Props {
  entry: Entry;
  api: Document;
}

function Shapes({ content = {}, sent = false }: { content: Content | undefined; sent?: boolean }): JSX.Element {
  return (
    <>
      {Object.entries(content).map(([media, { schema }]) => (
        <Shape key={media} media={media} schema={schema} sent={sent} />
      ))}
    </>
  );
}

function Status({ status, answer }: { status: string; answer: Answer }): JSX.Element {
  const { description, content, headers = {} } = answer;
  const fields = Object.entries(headers).map(([name, header]) => ({
    name,
    schema: { ...header.schema, description: header.description },
    remark: "header",
  }));
  return (
    <>
      <p>
        <b class="status">{status === "default" ? "Other" : status}</b> <Prose text={description} />
      </p>
      {!content?.["application/problem+json"] && <Shapes content={content} />}
      {fields.length > 0 && <Fields fields={fields} />}
    </>
  );
}

export function Codes({ codes }: { codes: [status: string, code: string, meaning: string][] }): JSX.Element {
  return (
    <ul class="fields codes">
      {codes.map(([status, code, meaning]) => (
        <li key={code}>
          <span>
            {status && <b class="status">{status}</b>} <code class="name">{code}</code>
          </span>
          <span>
            <Prose text={meaning} />
          </span>
        </li>
      ))}
    </ul>
  );
}

export const meaningsIn = ({ components }: Document): Record<string, string> =>
  components.schemas.ProblemCode?.["x-enumDescriptions"] ?? {};

function Particulars({ entry, api }: Props): JSX.Element {
  const { operationId, description, security, parameters = [], requestBody, responses } = entry;
  const schemes = security.flatMap(Object.keys).map((name) => api.components.securitySchemes[name]?.description);
  const answers = Object.entries(responses);
  const codes = answers.flatMap(([status, answer]) =>
    (answer["x-codes"] ?? []).map((code): [string, string, string] => [status, code, meaningsIn(api)[code] ?? ""]),
  );
  const isError = ({ content }: Answer): boolean => content?.["application/problem+json"] !== undefined;
  const statuses = (wanted: (answer: Answer) => boolean): JSX.Element[] =>
    answers
      .filter(([, each]) => wanted(each))
      .map(([status, each]) => <Status key={status} status={status} answer={each} />);
  const fields = parameters.map(({ name, in: place, required, description: words, schema }) => ({
    name,
    schema: { ...schema, ...(words && { description: words }) },
    remark: required && place !== "path" ? `${place}, required` : place,
  }));
  return (
    <div class="particulars">
      <p class="muted">
        Operation id <a href={`#${operationId}`}>{operationId}</a>
      </p>
      {description && (
        <p>
          <Prose text={description} />
        </p>
      )}
      <h4>Authentication</h4>
      <p>
        <Prose text={schemes.join(" ") || "None."} />
      </p>
      {fields.length > 0 && <h4>Parameters</h4>}
      {fields.length > 0 && <Fields fields={fields} />}
      {requestBody && <h4>Body</h4>}
      <Shapes content={requestBody?.content} sent />
      <h4>{entry.path ? "Answer" : "Your answer"}</h4>
      {statuses((answer) => !isError(answer))}
      {entry.path && (
        <h4>
          <a href="#errors">Errors</a>
        </h4>
      )}
      {codes.length > 0 && <Codes codes={codes} />}
      {statuses((answer) => isError(answer) && !answer["x-codes"])}
    </div>
  );
}

/** One line, which opens to the rest. It opens by itself when the address names it. */
export function OperationView({ entry, api, named }: Props & { named: boolean }): JSX.Element {
  const { operationId, method, path, summary } = entry;
  const [open, setOpen] = useState(named);
  useEffect(() => {
    if (named) setOpen(true);
  }, [named]);
  return (
    <details
      class="operation"
      id={operationId}
      open={open}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
    >
      <summary>
        <b class={`method ${method.toLowerCase()}`}>{method}</b>
        <code>{path?.split(/(?=\/)/).flatMap((part, place) => [<wbr key={place} />, part]) ?? operationId}</code>
        <span class="muted">
          <Prose text={summary} />
        </span>
      </summary>
      {open && <Particulars entry={entry} api={api} />}
    </details>
  );
}
