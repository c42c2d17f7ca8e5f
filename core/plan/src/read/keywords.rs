//! The few words that carry meaning in a plan, in the languages that plans are found in.
//! Readers go by structure first; a word only settles what structure leaves open.

use planrail_markdown::inline;

/// Stems, in lower case and without spaces.
#[derive(Clone, Copy)]
pub(crate) struct Words(pub &'static str);

impl Words {
    /// Whether the text's letters hold one of the stems.
    pub fn occur_in(self, text: &str) -> bool {
        let letters = inline::letters(text);
        self.0.split(' ').any(|stem| letters.contains(stem))
    }

    /// Whether the text's letters are one of the stems, or its plural.
    pub fn include(self, text: &str) -> bool {
        let letters = inline::letters(text);
        let is_plural = |stem: &str, ending| stem.len() > 2 && matches!(ending, "s" | "es" | "n" | "en");
        self.0
            .split(' ')
            .any(|stem| letters.strip_prefix(stem).is_some_and(|rest| rest.is_empty() || is_plural(stem, rest)))
    }
}

pub(crate) const REQUIREMENT: Words = Words(
    "requirement 要件 要求 需求 요구사항 requisito requisiti requerimiento exigence anforderung требовани wymagani \
     yêucầu persyaratan kebutuhan gereksinim вимог",
);
pub(crate) const REQUIREMENT_SHORT: Words = Words("req r");
pub(crate) const VALIDATES: Words =
    Words("validate cover satisfie implement fulfill addresse valida valide 検証 验证 驗證 검증");
pub(crate) const ACCEPTANCE: Words = Words(
    "acceptance criteria criterio critério critère kriteri критери 受け入れ 受入 验收 驗收 수용 인수 수락 승인 tiêuchí",
);
pub(crate) const DEPENDS: Words = Words(
    "depend dependson dependency dependencie dep blockedby 依存 依存関係 依存タスク 依赖 依賴 의존 의존성 \
     dependencia dependência depende dependede dépendance dépendde abhängigkeit зависимости",
);
pub(crate) const FILES: Words = Words(
    "file filestomodify filestocreate filestochange fileschanged filestouched filesmodified filescreated targetfile newfile \
     testfile path ファイル 対象ファイル 変更ファイル 文件 涉及文件 檔案 파일 archivo arquivo fichier datei файл файлы",
);
/// In a task's box.
pub(crate) const DONE: Words = Words("done complete completed 完了 完成 已完成 완료");
/// A status that leaves nothing to do.
pub(crate) const CLOSED: Words = Words("done complete completed cancelled canceled");
pub(crate) const OPEN: Words =
    Words("todo wip doing inprogress pending partial blocked skip skipped deferred 未着手 進行中 进行中");
/// The headings of a Kiro bugfix.
pub(crate) const CURRENT_BEHAVIOUR: Words =
    Words("currentbehavio 現在の動作 現在の挙動 当前行为 현재동작 comportamientoactual comportamentoatual");
pub(crate) const EXPECTED_BEHAVIOUR: Words =
    Words("expectedbehavio 期待され 期望行为 预期行为 기대동작 예상동작 comportamientoesperado comportamentoesperado");
pub(crate) const STORY: Words =
    Words("story stories ストーリー 스토리 故事 historia história histoire récit storia истори cerita câuchuyện");
/// Other things that a spec numbers and gives a priority.
pub(crate) const NOT_STORY: Words =
    Words("phase risk edge question option issue problem bug gap decision requirement goal test sprint wave");
pub(crate) const TASK: Words = Words("task t タスク 任务 任務 태스크 작업 tarea tarefa tâche aufgabe задача");
pub(crate) const STEP: Words = Words("step ステップ 手順 步骤 步驟 단계 paso passo étape schritt шаг");
pub(crate) const UNIT: Words = Words("unit u iu implementationunit");
pub(crate) const PHASE: Words = Words("phase stage milestone フェーズ 阶段 階段 페이즈 fase etapa фаза этап");
/// What a numbered heading is when it is plainly not work.
pub(crate) const NOT_WORK: Words = Words(
    "option alternative approach example scenario story userstory us requirement req fr nfr r property decision adr question \
     q issue problem risk finding bug gap case testcase test appendix figure table version v section chapter layer level \
     tier pattern principle goal p 方案 案 例",
);
/// A heading over the list of work.
pub(crate) const WORK_HEADING: Words = Words(
    "task step todo implementation changes plan solution タスク 手順 実装 任务 步骤 实施 작업 구현 tarea tarefa paso passo tâche \
     étape aufgabe schritt задач шаг",
);
pub(crate) const STEPS_HEADING: Words = Words("step task implementationstep change");
/// The whole of a heading over a description of the work.
pub(crate) const CHANGE_HEADING: Words = Words(
    "change proposedchange codechange changesrequired requiredchange modification fix thefix proposedfix approach \
     recommendedapproach solution implementation implementationplan implementationdetail implementationstep plan step \
     filestomodify filestocreate filestochange filestocreatemodify filestomodifycreate filechange newfile",
);
/// Among the descriptions of the work, a heading with one of these asks for none.
pub(crate) const ASIDE_HEADING: Words =
    Words("why rationale overview alternative nochange unchanged notchang outofscope verification");
pub(crate) const VERIFY_HEADING: Words =
    Words("verification verificationplan verificationstep verify howtoverify testplan testing");
/// A heading over a checklist for judging the work.
pub(crate) const REVIEW_HEADING: Words = Words(
    "acceptance criteria verification validation definitionofdone success review testing testplan 受け入れ 検証 完了 验收 验证 검증",
);
pub(crate) const NON_GOAL_HEADING: Words = Words("nongoal outofscope donottouch 対象外 非目标");
/// A claim on every criterion at once.
pub(crate) const ALL: Words = Words("all 所有 全部 すべて 全て 全要件 全般 모든 전체 todo toda tous toute alle все");
/// Labels that may list dependencies, or something else altogether.
pub(crate) const MAY_DEPEND: Words = Words("after prerequisite require");
/// After a step's id, these say that it is not waited for.
pub(crate) const NO_DEPENDENCY: Words = Words("parallel independent not depend consume block optional");
pub(crate) const NEGATION: Words = Words("not doesnt dont longer never nothing");
pub(crate) const OTHER_PLAN: Words = Words("plan spec md origin");
/// All that a non-goal needs to put a path out of bounds.
pub(crate) const LEAVE_ALONE: Words = Words(
    "do not dont no never touch touching touched modify modifying modified edit editing change changing to any anything \
     in under the and or stay remain as it is they are unchanged untouched will be must leave alone folder directory",
);
/// A line that has one of these speaks of clarification markers. The templates are full of such lines.
pub(crate) const ABOUT_MARKERS: Words = Words("no zero all any mark marked marker resolve resolved remain");
pub(crate) const TEMPLATE_TITLE: Words =
    Words("implementationplan featurespecification proposal changeproposal change task");

/// A task or a label that opens with one of these only reads or runs what it names.
pub(crate) const READING_VERBS: Words = Words(
    "verify run rerun review read check validate confirm ensure inspect audit execute search analyze analyse study \
     examine see use reuse follow reference ref keep leave preserve do dont never no unchanged context existing pattern \
     expected verification validation verificar ejecutar executar revisar 运行 检查 验证 确认",
);
/// A path after one of these is a source, not a target.
pub(crate) const BEFORE_SOURCE: Words = Words(
    "per from see using use like against with for of via by on than run running read following follow import \
     importing call matching mirroring mirror not ignore ignoring exclude excluding load 参照",
);
pub(crate) const BEFORE_TARGET: Words = Words("in to at into under en em dans 在");
/// These turn `in` and `to` from a target into a source.
pub(crate) const POINTING: Words = Words(
    "defined described specified documented listed found shown outlined used as pattern according similar refer link \
     point already existing",
);
pub(crate) const FILLERS: Words = Words("the a an new file existing");
pub(crate) const AND: Words = Words("and と 和 y e et und");
