import "../page/base.css";
import "./reference.css";
import { type JSX, render } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Document } from "../../functions/features/openapi/schema.ts";
import { useAnswer } from "../page/use-answer.ts";
import { SchemasContext, Shape } from "./fields.tsx";
import { Codes, meaningsIn, OperationView } from "./operation.tsx";
import { outlineOf, type Section } from "./outline.ts";
import { Prose } from "./prose.tsx";

const SOURCE = "/v1/openapi.json";

async function readDocument(): Promise<Document> {
  const answer = await fetch(SOURCE);
  if (!answer.ok) throw new Error(`It answered ${answer.status}.`);
  return answer.json();
}

/** The id in the address. The browser has looked for it before the document came, so it is scrolled to here. */
function useAnchor(): string {
  const [anchor, setAnchor] = useState(location.hash.slice(1));
  useEffect(() => {
    const follow = (): void => setAnchor(location.hash.slice(1));
    addEventListener("hashchange", follow);
    follow();
    document.getElementById(location.hash.slice(1))?.scrollIntoView();
    return () => removeEventListener("hashchange", follow);
  }, []);
  return anchor;
}

function Contents({ sections }: { sections: Section[] }): JSX.Element {
  return (
    <nav aria-label="Contents">
      <ul>
        {sections.map(({ id, title, topics }) => (
          <li key={id}>
            <a href={`#${id}`}>{title}</a>
            {topics.length > 1 && (
              <ul>
                {topics.map((topic) => (
                  <li key={topic.id}>
                    <a href={`#${topic.id}`}>{topic.title}</a>
                  </li>
                ))}
              </ul>
            )}
          </li>
        ))}
        <li>
          <a href="#errors">Errors</a>
        </li>
      </ul>
    </nav>
  );
}

function Errors({ api }: { api: Document }): JSX.Element {
  return (
    <section id="errors">
      <h2>Errors</h2>
      <h3>Codes</h3>
      <Codes codes={Object.entries(meaningsIn(api)).map(([code, meaning]) => ["", code, meaning])} />
      <h3>Fields</h3>
      <Shape media="application/problem+json" schema={{ $ref: "#/components/schemas/Problem" }} sent={false} />
    </section>
  );
}

function Reference({ api }: { api: Document }): JSX.Element {
  const [search, setSearch] = useState("");
  const anchor = useAnchor();
  const sections = outlineOf(api, search);
  const count = sections.flatMap(({ topics }) => topics.flatMap(({ entries }) => entries)).length;
  return (
    <SchemasContext.Provider value={api.components.schemas}>
      <header>
        <h1>{api.info.title} API</h1>
        <input
          type="search"
          aria-label="Find an operation"
          placeholder="Find an operation"
          value={search}
          onInput={({ currentTarget }) => setSearch(currentTarget.value)}
        />
        <p class="muted" role="status">
          {count} {count === 1 ? "operation" : "operations"}
        </p>
        <Contents sections={sections} />
      </header>
      <main>
        {!search && (
          <div class="introduction">
            {api.info.description.split("\n\n").map((paragraph) => (
              <p key={paragraph}>
                <Prose text={paragraph} />
              </p>
            ))}
            <p>
              This page is made from <a href={SOURCE}>the OpenAPI document</a>, from which you can also generate a
              client.
            </p>
          </div>
        )}
        {sections.map(({ id, title, description, topics }) => (
          <section key={id} id={id}>
            <h2>{title}</h2>
            <p class="muted">
              <Prose text={description} />
            </p>
            {topics.map((topic) => (
              <section key={topic.id} id={topic.id}>
                <h3>{topic.title}</h3>
                {topic.entries.map((entry) => (
                  <OperationView key={entry.operationId} entry={entry} api={api} named={entry.operationId === anchor} />
                ))}
              </section>
            ))}
          </section>
        ))}
        <Errors api={api} />
      </main>
    </SchemasContext.Provider>
  );
}

function Start(): JSX.Element {
  const { value, error, reload } = useAnswer(readDocument, []);
  if (value) return <Reference api={value} />;
  return (
    <main class="introduction">
      <h1>Croupier API</h1>
      <p role="status">{error ? `${SOURCE} could not be read. ${(error as Error).message}` : "Loading…"}</p>
      {error !== undefined && (
        <button type="button" class="button" onClick={reload}>
          Try again
        </button>
      )}
    </main>
  );
}

render(<Start />, document.body.appendChild(document.createElement("div")));
