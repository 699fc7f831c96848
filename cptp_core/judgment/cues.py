"""The wordings of each sentencing circumstance. A group named `no` is a denial inside the wording."""

import re
from dataclasses import dataclass

from cptp_core.judgment.facts import Factor
from cptp_core.judgment.mentions import MARK
from cptp_core.text.patterns import lazy


@dataclass(frozen=True, slots=True)
class Cue:
    words: re.Pattern[str]
    not_after: re.Pattern[str] | None  # the clause up to the wording
    not_before: re.Pattern[str] | None  # the rest of the clause
    context: re.Pattern[str] | None  # must be found near it
    exhibit: bool  # counts in a list of exhibits too

    def fits(self, before: str, after: str) -> bool:
        return not (
            (self.not_after and self.not_after.search(before))
            or (self.not_before and self.not_before.match(after))
        )


def _cue(
    words: str,
    *,
    keys: str = "",
    not_after: str = "",
    not_before: str = "",
    context: str = "",
    exhibit: bool = False,
) -> Cue:
    after, before, near = (lazy(p) if p else None for p in (not_after, not_before, context))
    return Cue(lazy(words, keys=keys), after, before, near, exhibit)


_IN = "[^，；。]"  # within the clause
_OWN_ACT = f"(?:(?!追[缴回]|缴[回获]|扣押){_IN})"  # and not the police's
_NOT_DONE = (
    r"(?:(?<!自)愿意?|判[决定]|让|同意|表示|承诺|答应|要求|请求|责令|应当?予?以?|依法|判令|继续|准备|打算|无力|尚需|提出|主张|负责|承担|协商|商[谈量]|索要|希望|可以?|由)"
    rf"(?:(?!已|了|并|且){_IN}){{0,14}}$"
)
_OF_A_VICTIM = (
    rf"(?:被害人|受害人|对象|侵害|[向对与系给]未|容留|引诱|教唆|利用|组织|招|奸|猥亵)(?:(?!被告人|{MARK}).)*$"
)
_A_ROLE_IN_GENERAL = (
    r"(?:区分|划分|不分|分清|其他|其余|于|比|较|相对|与|同|协助|帮助|受|各|照|对|条[\[【（])$|[区划]分.{0,3}$"
)

EARLIER_SENTENCE = (
    r"(?:因|曾|犯)[^。；]{0,70}?(?:判处|判刑|判决)[^。；，]{0,8}?(?:徒刑|拘役|管制|死刑"
    r"|罚金|[，。；])|刑满释放"
)

_URGED = r"(?:劝|动员|敦促)[^，]*$|被害人[^，]*$"
CAME_WHEN_CALLED = _cue(r"电话(?:通知|传唤)[^。]{0,25}?(?:到案|接受)|现场等[候待]", not_after=_URGED)
SIGNS = {
    Factor.SURRENDER: _cue(
        r"投案|(?:主动|自动|自行)(?:到案|归案|(?:到|至|前往)[^，。]{0,25}(?:公安|派出所|[大中支]队|检察|纪委))",
        keys="投案 主动 自动 自行",
        not_after=_URGED,
        not_before="自首|经过|证明|材料|说明",
    ),
    Factor.MERIT: _cue(r"协助(?:公安|司法|民警|警方)[^，。]{0,6}抓[获捕]"),
    Factor.FORGIVENESS: _cue("谅解(?:协议)?书", exhibit=True),
    Factor.COMPENSATION: _cue("赔偿(?:协议书?|凭证|收[条据])", exhibit=True),
    Factor.PRIOR_RECORD: _cue("刑满释放证|释放证明|前科判决", keys="释放证 前科判决", exhibit=True),
}

CUES = {
    Factor.SURRENDER: _cue(
        "自首", not_after=r"(?:劝|动员|敦促|让|叫|准备|想)(?:(?!下|后).)*$", not_before="材料|证明|笔录|书"
    ),
    Factor.CONFESSION: _cue(
        r"坦白|如实地?(?:向[^，。]{2,12})?(?:供[述认诉出了自]|交[代待]|陈述)|供认不讳|主动(?:交[代待]|供述)",
        keys="坦白 如实 不讳 主动",
        not_after=r"^(?!.*(?:案后|侦查|抓获后)).*(?:当庭|庭审|法庭|审理)|应当$",
        not_before="书|材料",
    ),
    Factor.COURT_ADMISSION: _cue(
        rf"(?:自愿|表示)认罪(?!、?认罚)|承认控罪|(?:当庭|庭审(?:过程)?中，|庭审|法庭上|庭上|审理(?:过程)?中，?){_IN}{{0,18}}?"
        r"(?P<no>拒不|不)?(?:认罪(?!、?认罚)|如实供述|供认)",
        keys="认罪 控罪 如实 供认",
    ),
    Factor.PLEA: _cue(
        r"认罪[、，且并]?认罚|愿意接受处罚|签字具结",
        keys="认罚 接受处罚 具结",
        not_before="(?:从宽)?制度告知|的法律|告知",
    ),
    Factor.MERIT: _cue(
        r"(?<!重大)立功",
        keys="立功",
        not_after=r"(?:[设建树独]|(?<!构)成|为了?|达到|争取)$",
        not_before="材料|证明|能|受奖",
    ),
    Factor.MAJOR_MERIT: _cue("重大立功"),
    Factor.RESTITUTION: _cue(
        rf"退赃|退赔|退缴|退清|清退|退交|(?:已经?|全部|主动|代{_IN}{{1,4}})退[还出](?!了?该)"
        rf"|(?:款项|欠款|本息|透支款?){_IN}{{0,6}}(?:还清|[归偿]还完毕)|还清了?{_IN}{{0,6}}(?:欠款|本息|透支)"
        rf"|(?:退[还出回]|上[缴交]|归还|返还|补缴|缴纳|交出){_IN}{{0,22}}?(?:赃|所得|损失|税款|涉案|被害人|全部|受贿|贪污|挪用)"
        rf"|(?:赃[款物]|所得|款项|税款){_OWN_ACT}{{0,16}}?(?P<no>未能?|没有)?(?:退[还出回缴清赔]|上[缴交]|补缴)"
        rf"|(?:案发|归案|到案)[前后]，?{_OWN_ACT}{{0,25}}?(?:退[还出回]|归还)",
        keys="退 还 缴 上交 交出",
        not_after=_NOT_DONE + "|^[^向到至]*(?:公安|民警|警方)|追[回缴]|缴[回获]|扣押|查获",
        not_before="(?:凭证|收据|清单)",
    ),
    Factor.COMPENSATION: _cue(
        r"赔偿|赔付|(?:补偿|垫付|支付)了?(?:被害|受害|死者|[^，。]{0,10}(?:医[疗药]费|丧葬费))",
        keys="赔 补偿 垫付 支付",
        not_after=_NOT_DONE + r"|(?:关于|对于|作为|名义|为由)[^，]{0,8}$",
        not_before=r"责任|请求|要求|范围|标准|(?:问题|事宜|纠纷)(?!.*达成)|.*(?:未|没有)能?达成|数额|项目|能力|意愿|义务|凭证|诉讼|部分[，。]|一案|金|为由|情况",
    ),
    Factor.FORGIVENESS: _cue(
        r"谅解|原谅",
        keys="谅",
        not_after=r"(?:争取|希望|请求|求|愿意取得)[^，得]{0,10}$",
    ),
    Factor.RECONCILIATION: _cue(
        r"和解", not_before=r"(?:协议)?书?[、等]|[放释决除救]", not_after="(?:(?<!自)愿意?|希望|要求)$"
    ),
    Factor.PRINCIPAL: _cue(
        r"主犯|起了?到?了?主要作用|首要分子",
        keys="主犯 主要作用 首要",
        not_after=_A_ROLE_IN_GENERAL,
        not_before="[、与和]从犯",
    ),
    Factor.ACCESSORY: _cue(
        r"(?<![主胁])从犯(?![后前新]?罪)|起了?到?了?(?:次要|辅助)[、或和者]{0,2}(?:次要|辅助|帮助)?的?作用",
        keys="从犯 次要 辅助",
        not_after=_A_ROLE_IN_GENERAL + "|主犯?[、与和]$",
    ),
    Factor.COERCED: _cue("胁从犯"),
    Factor.ATTEMPT: _cue(
        r"未遂|意志以?外的?(?:原因|因素)|未能?得逞",
        keys="未遂 意志 得逞",
        not_after=r"自杀$|既遂[、与和]$",
        not_before="[^，]{0,6}未能?着手",
    ),
    Factor.PREPARATION: _cue(r"犯罪预备|预备犯|（预备）|[系属是]于?[^，。]{0,4}预备(?![党役])", keys="预备"),
    Factor.DISCONTINUATION: _cue(
        r"犯罪的?中止|中止犯|（中止）|[系属是]于?[^，。]{0,4}中止(?!审)|自动(?:放弃|中止)犯罪",
        keys="中止 放弃",
    ),
    Factor.MINOR: _cue(
        r"[未不]满(?:十八|18)周?岁|[系属是时为]于?尚?未成年(?!少女|子女)|未成年人?(?:犯罪|被告人)",
        keys="十八 18周 18岁 未成年",
        not_after=_OF_A_VICTIM + "|明知|（[^）]*$|前科|前罪|曾",
        not_before="人?(?:吸|卖|的?(?:被害|幼|少))",
    ),
    Factor.ELDERLY: _cue(
        r"(?:[已年]满|超过|年逾|已过)(?:七十五|75)周?岁", keys="七十五 75", not_after=_OF_A_VICTIM
    ),
    Factor.PREGNANT: _cue(
        rf"(?:被告人|{MARK})(?:(?!被害|妻|女友){_IN}){{0,12}}?(?:[系是属为]孕妇|(?:[系是属已现在]|正在|处于)怀孕|怀有身孕)",
        keys="孕",
    ),
    Factor.DEAF_OR_BLIND: _cue(
        r"又聋又哑|[系是属为]于?(?:聋哑|盲)人", keys="哑 盲", not_after=_OF_A_VICTIM + "|明知"
    ),
    Factor.DIMINISHED_CAPACITY: _cue(
        r"(?:限[制定]|部分)(?:刑事)?责任能力|限[制定]刑事(?:行为)?能力|尚未完全丧失辨认",
        keys="能力 辨认",
        not_after="被害人[^，]*$",
    ),
    Factor.EXCESSIVE_DEFENCE: _cue(r"[防避][卫险]过当|防卫[^。]{0,12}明显超过必要限度", keys="过当 限度"),
    Factor.VICTIM_FAULT: _cue(
        rf"(?:[被受]害[人方]|对方|死者|双方)(?:(?!被告人[^，]{{0,3}}(?:有|存在))[^；。，]){{0,36}}?(?P<no>(?:没|不具|不存|并?无|未)[有在]?[^，。；]{{0,10}}?)?过错"
        rf"|被害人[^；。]{{2,24}}，其?[也亦]?(?:存在|具?有)(?:一定的?)?过错"
        rf"|(?:[被受]害[人方]|双方)(?:(?!{MARK})[^；。]){{0,24}}(?:矛盾|引发|起因|纠纷){_IN}{{0,8}}(?<!没)有(?:一定的?)?责任",
        keys="过错 责任",
        not_before="责任的?比例|程度",
    ),
    Factor.RECIDIVISM: _cue("累犯"),
    Factor.DRUG_RECIDIVISM: _cue(
        r"毒品(?:犯罪的?)?再犯|(?:[系是属]|累犯[、和及且])再犯(?!罪)|毒品犯?罪?被[^。；]{0,30}判[^。；]{0,40}?[又再]犯[^，。；]{0,8}毒",
        keys="再犯 又犯",
        context="毒品",
    ),
    Factor.PRIOR_RECORD: _cue(
        r"前科|(?:曾|\d年[^，。]{0,8})因[^。；]{0,45}?(?:被判|判处|判刑|刑事处[罚分])|受过刑事处[罚分]|刑满释放(?!证|通知)",
        keys="前科 判 刑事处 刑满",
        not_after=r"(?:违法|吸毒|行政|劣迹)$|被害人[^，]*$|（[^）]*$",
        not_before=r"劣迹(?:查询|证明|材料)|查询|材料|证明|情况|核查|调查|[及、]释放|信息|资料",
    ),
    Factor.FLIGHT: _cue(
        r"逃逸|(?:[驾弃]车|肇事后|事故(?:发生)?后)[^，。]{0,12}?逃[离跑走]",
        keys="逃",
        context=r"交通(?:事故|肇事|运输)|肇事|事故",
    ),
    Factor.UNDER_SENTENCE: _cue(
        rf"(?:缓刑|假释|监外执行|服刑){_IN}{{0,6}}期[间限]?内?，?{_IN}{{0,4}}?[又再]?(?:故意)?犯(?:新的?)?罪"
        rf"|(?:缓刑|假释){_IN}{{0,6}}期[间限]?内?，?[又再]犯|执行完毕[以之]?前，?又犯",
        keys="缓刑 假释 监外 服刑 又犯",
    ),
    Factor.RINGLEADER: _cue("首要分子", not_after=_A_ROLE_IN_GENERAL, not_before="[和或及]|以外"),
    Factor.HOME_ENTRY: _cue(
        rf"入户(?![调走登门])|入室|[钻翻爬]窗{_IN}{{0,6}}进入|进入室内|(?:[进潜闯翻爬钻]入|[溜翻]进){_IN}{{0,22}}?(?:家中|家里|家内|家的?卧室|住宅|住处|居住的|租住的?[房屋处])",
        keys="入 溜进 翻进",
    ),
    Factor.WEAPON: _cue(
        rf"持械|持凶器|(?:携带|使用)凶器|(?:(?<![支坚维主扶保])持(?![有续])|[掏拿抽取]出|[拿操抄拾]起|拿[来了]?一[把根]|用){_IN}{{0,16}}?"
        r"(?:刀|匕首|斧|枪|[钢铁]管|[木铁甩]棍|[木铁]棒|棒球[棍棒]|铁[锹锨]|锤)",
        keys="械 凶器 刀 匕 斧 枪 管 棍 棒 锹 锨 锤",
        not_after=rf"被害人(?:(?!{MARK}|被告人).)*$",
    ),
    Factor.PICKPOCKETING: _cue("扒窃|扒[得走]", not_after="[反因]$"),
    Factor.CHILD_VICTIM: _cue(
        r"幼女|猥亵儿童(?!罪)|[未不]满(?:十[二四]|1[24])周?岁|(?:被害人|对象)[^，；。]{0,8}[系为是]未成年|未成年(?:的?被害人|少女|女)"
        r"|(?:猥亵|伤害|殴打|抢劫|强奸)未成年",
        keys="幼女 儿童 未满 不满 未成年",
    ),
    Factor.GANG_RAPE: _cue("轮奸|轮流[^，。]{0,14}(?:性关系|强奸|奸淫)", keys="轮奸 轮流"),
    Factor.SOLICITED: _cue(
        "索贿|索取(?![、或])[^，。]{0,8}(?:贿赂|财物|好处)|索要[^，。]{0,14}(?:贿赂|好处费|回扣)", keys="索"
    ),
    Factor.TELECOM: _cue(
        "(?:电信|网络)(?:网络)?(?:技术手段)?(?:实施)?诈骗|利用电信网络|[群发]发送?诈骗短信|拨打诈骗电话",
        keys="诈骗 电信",
    ),
    Factor.FULL_FAULT: _cue(
        rf"(?:负|承担){_IN}{{0,10}}?(?:全部责任|全责)",
        keys="全部责任 全责",
        not_after="被害人[^，]*$|保险",
        context="事故",
    ),
}
