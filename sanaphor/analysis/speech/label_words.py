"""The words that show what a label stands for: a role in a talk, a heading, or a group of people."""

ROLES = frozenset(
    """interviewer interviewee respondent participant moderator facilitator host cohost guest presenter
    anchor reporter journalist correspondent narrator announcer speaker panelist panellist operator caller
    agent customer client advisor adviser representative rep assistant user patient doctor nurse therapist
    counsellor counselor teacher student pupil tutor instructor lecturer researcher candidate recruiter
    court witness defendant plaintiff claimant prosecutor counsel juror clerk bailiff interpreter deponent
    examiner videographer dispatcher suspect chairperson analyst member man woman male female boy girl child
    mother mum mom dad voice person waiter waitress receptionist manager driver me qn ans question answer
    support bot employee employer tenant landlord lawyer solicitor barrister investigator commentator
    audience questioner secretary treasurer""".split()
)
HEADINGS = frozenset(
    """note notes nb ps pps subject re fw fwd from to cc bcc sent date time when where what who why how
    place location venue attendees attendee attending present absent apologies participants speakers guests
    agenda item items action actions decision decisions resolved motion vote minutes summary abstract
    introduction background purpose objective objectives goal goals aim scope method methods result results
    conclusion conclusions discussion recommendation recommendations findings overview update updates status
    example examples tip tips hint warning caution error info debug important notice disclaimer reminder
    source sources photo image video audio caption credit credits figure fig table chart chapter section
    part article step steps phase stage day week month year page appendix exhibit schedule act scene title
    author by name address email mail phone tel telephone fax mobile cell web website url contact contacts
    ref reference references attachment attachments enclosure enclosures encl attn attention importance
    priority topic topics tags keywords category type description definition definitions problem solution
    issue cause reason fix pros cons verdict rating review price cost total amount ingredients directions
    instructions edit related read watch see also more breaking exclusive opinion analysis correction poll
    report fact myth claim next first second third finally however yes no ok okay so and but or if then now
    here there this that it i we you he she they my our your one two three please thanks dear hi hello today
    yesterday tomorrow monday tuesday wednesday thursday friday saturday sunday january february march july
    september october november december morning afternoon evening night deadline due duration owner version
    comment comments feedback input output option options rule transcript meeting recording setting int ext
    cut fade whereas signature signed dated its for of in on at with about am pm translation session key
    points remarks posted""".split()
)
SURNAMES_TOO = frozenset("day page price read march friday place".split())
GROUPS = frozenset(
    """all everyone everybody team folks guys colleagues friends sirs staff members leaders representatives
    customers residents parents students shareholders department office committee council board company
    group services service sales ltd limited inc llc plc corp corporation university bank association
    laboratories holdings technologies systems partners associates""".split()
)
