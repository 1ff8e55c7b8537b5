i18n.gettext('adit', preset: 'glib', args: '--keyword=adit_plural:1,2')
